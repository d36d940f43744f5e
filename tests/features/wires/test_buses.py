"""Events on a bus of any make, and jobs that an object describes."""

import pytest

from tests.features.wires.support import rows, wires
from tests.support import codeq


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (
            "a.ts",
            "function pay() { bus.publish('order.paid', 1) }\nfunction mail() {}\n"
            "bus.subscribe('order.paid', mail)",
        ),
        (
            "a.ts",
            "function pay() { this.eventBus.emit({ name: 'order.paid' }) }\nfunction mail() {}\n"
            "events.on('order.paid', mail)",
        ),
        (
            "a.js",
            "function pay() { window.dispatchEvent(new CustomEvent('order.paid')) }\n"
            "function mail() {}\nwindow.addEventListener('order.paid', mail)",
        ),
        (
            "a.py",
            "def pay():\n    bus.publish('order.paid')\n\n@bus.on('order.paid')\ndef mail(): ...\n",
        ),
        (
            "a.go",
            'package a\nfunc pay() { bus.Publish(ctx, "order.paid") }\nfunc mail() {}\n'
            'func init() { bus.Subscribe("order.paid", mail) }',
        ),
    ],
)
def test_a_string_joins_the_two_ends(tree, path, text):
    tree({path: text})
    assert wires() == {"pay -event order.paid-> mail"}


def test_common_words_count_only_on_a_bus(tree):
    tree(
        {
            "a.ts": "function pay() { blog.publish('first.post') }\nfunction mail() {}\n"
            "reader.subscribe('first.post', mail)"
        }
    )
    assert wires() == set()


def test_a_constant_stands_for_its_string(tree):
    tree(
        {
            "names.ts": "export const PAID = 'order.paid';",
            "pay.ts": "import { PAID } from './names';\nfunction pay() { bus.emit(PAID) }",
            "mail.ts": "function mail() {}\nbus.on('order.paid', mail);",
        }
    )
    assert wires() == {"pay -event PAID-> mail"}


def test_keys_of_two_objects_are_two_events(tree):
    imports = "import { Orders, Users } from './names';\n"
    tree(
        {
            "names.ts": "export const Orders = { MADE: 'o' };\nexport const Users = { MADE: 'u' };",
            "pay.ts": imports + "function pay() { bus.emit(Orders.MADE) }",
            "mail.ts": imports + "function mail() {}\nfunction greet() {}\n"
            "bus.on(Orders.MADE, mail);\nbus.on(Users.MADE, greet);",
        }
    )
    assert wires() == {"pay -event MADE-> mail"}


def test_decorators_that_take_an_object(tree):
    tree(
        {
            "names.ts": "export enum JobName { Resize = 'Resize' }",
            "a.ts": """
                import { JobName } from './names';
                class Photos {
                  upload() {
                    this.jobs.queue({ name: JobName.Resize, data });
                    this.events.emit('PhotoAdded', data);
                  }
                  @OnJob({ name: JobName.Resize })
                  resize() {}
                  @OnEvent({ name: 'PhotoAdded' })
                  index() {}
                }
            """,
        }
    )
    assert wires() == {
        "Photos.upload -task Resize-> Photos.resize",
        "Photos.upload -event PhotoAdded-> Photos.index",
    }


@pytest.mark.parametrize(
    ("job", "sent", "row", "wire"),
    [
        (
            "const ID = 'mail.send';\nexport const MAIL_JOB = { id: ID, name: 'Send mail',\n"
            "trigger: { name: ID, cron: '0 * * * *' }, handler: async () => {} } as const;",
            "jobs.triggerJob({ name: 'mail.send' })",
            "mail.send  [0 * * * *]  -> MAIL_JOB.handler",
            "mail.send-> MAIL_JOB.handler",
        ),
        (
            "export const mail = inngest.createFunction({ id: 'mail' }, { event: 'user/made' },\n"
            "async () => {});",
            "inngest.send({ name: 'user/made' })",
            "user/made  [Inngest]  -> mail.process mail",
            "user/made-> mail.process mail",
        ),
        (
            "import { task } from '@trigger.dev/sdk';\n"
            "export const mail = task({ id: 'send-mail', run: async () => {} });",
            "mail.trigger({ to })",
            "send-mail  [Trigger.dev]  -> mail.run",
            "mail.run-> mail.run",
        ),
    ],
)
def test_jobs_that_an_object_describes(tree, job, sent, row, wire):
    tree({"job.ts": job, "a.ts": f"import {{ mail }} from './job';\nfunction f() {{ {sent} }}"})
    assert [each.split(":", 2)[2] for each in rows("jobs")] == [f"{row}  (and 1 more place)"]
    assert wires() == {f"f -task {wire}"}


def test_a_jobs_change_does_not_reach_all_that_use_the_list_of_jobs(tree):
    tree(
        {
            "sweep.ts": "export const sweep = () => 1;",
            "job.ts": "import { sweep } from './sweep';\n"
            "export const SWEEP_JOB = {\nid: 'sweep', cron: '@daily',\nhandler: () => sweep(),\n};",
            "jobs.ts": "import { SWEEP_JOB } from './job';\nexport const jobs = make([SWEEP_JOB]);",
            "a.ts": "import { jobs } from './jobs';\nconst f = () => jobs.triggerJob('other');",
        }
    )
    assert codeq("impact", "sweep.ts:sweep", "-l").lines == ["job.ts"]


def test_a_change_to_a_jobs_class_reaches_what_names_it(tree):
    tree(
        {
            "app/jobs/sweep_job.rb": "class SweepJob < ApplicationJob\n  def perform; end\nend\n",
            "app/models/plan.rb": "class Plan\n  def start\n    later(SweepJob)\n  end\nend\n",
        }
    )
    assert codeq("impact", "SweepJob.perform", "-l").lines == ["app/models/plan.rb"]

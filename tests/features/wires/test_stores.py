"""From a component to the actions of its store."""

from tests.features.wires.support import wires
from tests.support import codeq

MODULE = """
    const actions = {
      load: debounce(({ commit }) => { commit("FILL") }, 500),
      save({ dispatch }) { dispatch("load") },
    }
    export default { namespaced: true, actions, mutations: { FILL(state) {} } }
"""
STORE = {
    "notes/store.js": MODULE,
    "tags/store.js": "export default { namespaced: true, actions: { save({ commit }) {} } }\n",
    "store.js": """
        import memo from "./notes/store"
        import tags from "./tags/store"
        export default createStore({ modules: { memos: memo, tags } })
    """,
}
INSIDE = {
    "actions.load -event FILL-> default.mutations.FILL",
    "actions.save -event load-> actions.load",
}


def test_a_mapped_action_is_that_of_its_module(tree):
    component = """
        <template><b @click="keep()" /></template>
        <script>
        export default {
          methods: { ...mapActions("memos", { keep: "save" }), close() { this.keep() } },
        }
        </script>
    """
    tree(STORE | {"Note.vue": component})
    assert wires() - INSIDE == {
        "Note.vue -event memos/save-> actions.save",
        "default.methods.close -event memos/save-> actions.save",
    }
    assert wires() >= INSIDE
    assert "Note.vue" in codeq("impact", "notes/store.js:FILL", "-l").lines
    assert "Note.vue" not in codeq("impact", "tags/store.js:save", "-l").lines


def test_a_module_may_be_split_or_registered_unseen(tree):
    files = {
        "store/cart/actions.js": "export default { pay({ commit }) { commit('PAID') } }\n",
        "store/cart/mutations.js": "export function PAID(state) {}\n",
        "page.js": "function buy() { store.dispatch('cart/pay'); store.dispatch('save') }\n",
    }
    tree(STORE | files)
    assert wires() - INSIDE == {
        "buy -event cart/pay-> default.pay?",
        "default.pay -event PAID-> PAID",
    }


def test_pinias_actions_are_members_of_their_store(tree):
    files = {
        "cart.js": """
            export const useCart = defineStore("cart", {
              actions: { save() { this.reset() }, reset() {} },
            })
        """,
        "page.js": """
            import { useCart } from "./cart"
            function buy() { const cart = useCart(); cart.save() }
        """,
        "mapped.js": """
            import { useCart } from "./cart"
            export default { methods: mapActions(useCart, ["save"]) }
        """,
    }
    tree(files)
    for start in ("buy", "mapped.js"):
        edges = codeq("calls", start, "--to", "reset", "--json").json["edges"]
        assert [(each["to"]["symbol"], each["certainty"]) for each in edges] == [
            ("useCart.save", "resolved"),
            ("useCart.reset", "resolved"),
        ]

"""Python."""

from codeq.languages.name_rules import NameRules

NAME_RULES = NameRules(
    class_body_scope=True,
    explicit_imports=True,
    imports_are_members=True,
    wildcards_skip_private=True,
    detached_members=False,
    privacy_is_advice=True,
    descriptors=True,
    public_list="__all__",
    package_file="__init__.py",
    template_functions=True,
    model_queries=("objects", "query"),
    forwarders=("__getattr__",),
    constructor="__init__",
    getter_marks=(
        "property",
        "cached_property",
        "hybrid_property",
        "classproperty",
        "declared_attr",
    ),
)

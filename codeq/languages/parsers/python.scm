(class_definition name: (identifier) @name) @definition.class
(function_definition name: (identifier) @name return_type: (_)? @type) @definition.function
(type_alias_statement left: (type [(identifier) @name (generic_type (identifier) @name)]))
  @definition.type
(assignment left: (identifier) @name type: (_)? @type right: (_)? @value) @definition.variable
(assignment left: [(pattern_list (identifier) @name) (tuple_pattern (identifier) @name)])
  @definition.variable
(assignment
  left: (attribute object: (identifier) @_self attribute: (identifier) @name)
  type: (_)? @type
  right: (_)? @value
  (#eq? @_self "self")) @definition.field

[(import_statement) (import_from_statement) (future_import_statement)] @import @ignore
[(string) (global_statement) (nonlocal_statement)] @other

(identifier) @reference
(call function: (identifier) @call)
(attribute object: (_) @receiver attribute: (identifier) @reference)
(call function: (attribute attribute: (identifier) @call))
(keyword_argument name: (identifier) @ignore)

[
  (function_definition)
  (lambda)
  (list_comprehension)
  (set_comprehension)
  (dictionary_comprehension)
  (generator_expression)
] @scope

(parameters (identifier) @local)
(lambda_parameters (identifier) @local)
(default_parameter name: (identifier) @local)
(typed_parameter . (identifier) @local type: (_) @type)
(typed_default_parameter name: (identifier) @local type: (_) @type)
(list_splat_pattern (identifier) @local)
(dictionary_splat_pattern (identifier) @local)
(pattern_list (identifier) @local)
(tuple_pattern (identifier) @local)
(list_pattern (identifier) @local)
(for_statement left: (identifier) @local)
(for_in_clause left: (identifier) @local)
(as_pattern_target [(identifier) @local (tuple (identifier) @local)])
(named_expression name: (identifier) @local)

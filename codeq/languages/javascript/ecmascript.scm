; What the JavaScript and TypeScript grammars share.
; The kinds `assigned`, `property` and `this` are settled by `ScriptExtractor.refine`.

(function_declaration name: (_) @name) @definition.function
(generator_function_declaration name: (_) @name) @definition.function
(class_declaration name: (_) @name) @definition.class
(class_body (method_definition name: (_) @name) @definition.method)
(object (method_definition name: (_) @name) @definition.property)
(pair key: (_) @name value: [(arrow_function) (function_expression) (generator_function)])
  @definition.property
(pair key: (_) @name value: (call_expression)) @other
(variable_declarator
  name: (identifier) @name
  value: [(arrow_function) (function_expression) (generator_function)]) @definition.function
(variable_declarator name: (identifier) @name value: (class)) @definition.class
(variable_declarator name: (identifier) @name value: (this)) @definition.this
(variable_declarator
  name: (object_pattern
    [
      (shorthand_property_identifier_pattern) @name
      (pair_pattern value: (identifier) @name)
    ])) @definition.variable
(variable_declarator name: (array_pattern (identifier) @name)) @definition.variable
(assignment_expression left: (member_expression property: (_) @name)) @definition.assigned
(assignment_expression
  left: (member_expression) @_target
  right: (object (pair key: (_) @name) @definition.property)
  (#eq? @_target "module.exports"))
(export_statement "default" @name value: (_)) @definition.assigned

(import_statement) @import @ignore
(export_statement) @import
(export_statement (export_clause) @ignore source: (_))
(namespace_export) @ignore
(export_specifier alias: (_) @ignore)
(call_expression function: (import)) @import
(call_expression function: (identifier) @ignore (#eq? @ignore "require")) @import
(program (comment) @import)
(string) @other
(variable_declarator name: (object_pattern) value: (_)) @other

[(identifier) (shorthand_property_identifier)] @reference
(member_expression object: (_) @receiver property: (_) @reference)
(call_expression function: [(identifier) @call (member_expression property: (_) @call)])
(new_expression constructor: [(identifier) @call (member_expression property: (_) @call)])
(function_expression name: (_) @ignore)
(generator_function name: (_) @ignore)
(class name: (_) @ignore)

[(function_expression) (arrow_function)] @other
[
  (function_declaration)
  (generator_function_declaration)
  (generator_function)
  (method_definition)
  (class_static_block)
  (for_statement)
  (for_in_statement)
  (catch_clause)
] @scope

(arrow_function parameter: (identifier) @local)
(assignment_pattern left: (identifier) @local)
(rest_pattern (identifier) @local)
(array_pattern (identifier) @local)
(pair_pattern value: (identifier) @local)
(shorthand_property_identifier_pattern) @local
(for_in_statement kind: _ left: (identifier) @local)
(catch_clause parameter: (identifier) @local)
(for_in_statement kind: _ left: (identifier) @local "of" right: (_) @items)
(call_expression
  function: (member_expression object: (_) @items property: (_) @through)
  arguments: (arguments . (arrow_function parameter: (identifier) @local)))
(return_statement . (_) @returned)

; Added to ecmascript.scm.

(variable_declarator name: (identifier) @name type: (_)? @type value: (_)? @value)
  @definition.variable
(abstract_class_declaration name: (_) @name) @definition.class
(interface_declaration name: (_) @name) @definition.interface
(type_alias_declaration name: (_) @name) @definition.type
(enum_declaration name: (_) @name) @definition.enum
(enum_body name: (_) @name @definition.field)
(enum_assignment name: (_) @name) @definition.field
(internal_module
  name: [(identifier) @name (nested_identifier object: (_) @container property: (_) @name)])
  @definition.module
(module name: [(identifier) @name (string (string_fragment) @name)]) @definition.module
(function_signature name: (_) @name) @definition.function
(public_field_definition name: (_) @name) @definition.field
(abstract_method_signature name: (_) @name) @definition.method
(class_body (method_signature name: (_) @name) @definition.method)
(interface_body (method_signature name: (_) @name) @definition.method)
(type_alias_declaration value: (object_type (method_signature name: (_) @name) @definition.method))
(interface_body (property_signature name: (_) @name) @definition.field)
(type_alias_declaration value: (object_type (property_signature name: (_) @name) @definition.field))
(required_parameter [(accessibility_modifier) "readonly"] pattern: (identifier) @name)
  @definition.field
(optional_parameter [(accessibility_modifier) "readonly"] pattern: (identifier) @name)
  @definition.field

(module name: (string)) @import

(type_identifier) @reference
(nested_type_identifier module: (_) @receiver name: (_) @reference)
(nested_identifier object: (_) @receiver property: (_) @reference)
(required_parameter name: (_) @ignore)
(optional_parameter name: (_) @ignore)

[
  (class_declaration)
  (abstract_class_declaration)
  (interface_declaration)
  (type_alias_declaration)
  (function_signature)
  (method_signature)
  (abstract_method_signature)
  (call_signature)
  (construct_signature)
  (index_signature)
  (function_type)
  (constructor_type)
] @scope

(required_parameter pattern: (identifier) @local type: (_)? @type)
(optional_parameter pattern: (identifier) @local type: (_)? @type)
(index_signature name: (identifier) @local)
(type_parameter name: (_) @local)
(mapped_type_clause name: (_) @local)
(infer_type . (type_identifier) @local)
(required_parameter pattern: (object_pattern) @other type: (_) @type)
(optional_parameter pattern: (object_pattern) @other type: (_) @type)
(call_expression
  function: (member_expression object: (_) @items property: (_) @through)
  arguments: (arguments
    . (_ parameters: (formal_parameters . (required_parameter pattern: (identifier) @local !type)))))
; The grammar reads `await f<T>(x)` as a call of `await f`.
(call_expression
  function: (await_expression [(identifier) @call (member_expression property: (_) @call)]))

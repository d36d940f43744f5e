from tests.languages.support import facts_of, targets_of

MODULE = """
    {-# LANGUAGE CPP #-}
    -- | Shapes.
    module Shape (Shape(..), Size, Drawn(draw), area, (<+>)) where

    import qualified Data.Map as M

    -- | A shape.
    data Shape
      = Circle { radius :: Double -- ^ From the centre.
               }
      | Dot

    newtype Size = Size { unSize :: Int }

    class (Eq a, Show a) => Drawn a where
      -- | Draws it.
      draw :: a -> String

    instance Drawn Shape where
      draw Dot = "."
      draw shape = render shape

    -- | The area.
    area :: Shape -> Double
    area Dot = 0
    area (Circle r) = square r * M.size table
      where square side = side * scale

    (<+>) :: Size -> Size -> Size
    a <+> b = do
      c <- a `grow` b
      let d = c
      pure d
"""


def test_a_signature_and_its_equations_are_one_definition():
    facts = facts_of("Shape.hs", MODULE)
    assert [
        (each.qualified_name, each.kind, each.exported, each.doc) for each in facts.definitions
    ] == [
        ("Shape", "type", True, "A shape."),
        ("Circle", "function", True, ""),
        ("radius", "field", True, "From the centre."),
        ("Dot", "function", True, ""),
        ("Size", "type", True, ""),
        ("unSize", "field", False, ""),
        ("Drawn", "interface", True, ""),
        ("draw", "method", True, "Draws it."),
        ("Shape.draw", "method", False, ""),
        ("area", "function", True, "The area."),
        ("<+>", "function", True, ""),
    ]
    area = facts.definitions[-2]
    assert (area.signature, area.line, area.end_line) == ("area :: Shape -> Double", 24, 27)
    assert not area.declaration
    assert facts.definitions[6].bases == ("Eq", "Show")
    assert (facts.package, facts.doc) == ("Shape", "Shapes.")


def test_pattern_variables_and_local_bindings_are_not_uses():
    references = facts_of("Shape.hs", MODULE).references
    uses = {(use.receiver, use.name) for use in references if use.name[0].islower()}
    bare = ("draw", "render", "table", "scale", "grow", "pure")
    assert uses == {("M", "size"), *(("", name) for name in bare)}


def imports(text):
    found = facts_of("A.hs", text).imports
    return [(each.specifier, each.name, each.alias, each.exported_as) for each in found]


def test_imports_and_re_exports():
    assert imports("""
        module A (module B, one) where
        import B
        import C (one, two)
        import qualified D as E
        import F qualified
        import G hiding (three)
    """) == [
        ("B", "*", "", "*"),
        ("C", "one", "one", "one"),
        ("C", "two", "two", ""),
        ("D", "", "E", ""),
        ("F", "", "F", ""),
        ("G", "*", "", ""),
    ]


def test_an_export_of_unwritten_origin_comes_through_a_wildcard():
    assert imports("module A (one) where\nimport B\n") == [("B", "*", "", "*")]


def test_a_hidden_name_is_not_traced():
    facts = facts_of("A.hs", "import B hiding (one)\nmain = one two\n")
    assert [(use.receiver, use.name) for use in facts.references] == [("?", "one"), ("", "two")]


def test_both_branches_of_a_conditional_are_read():
    text = "module A where\n#if X\nimport B\n#else\nimport C\n#endif\n"
    assert [each[0] for each in imports(text)] == ["B", "C"]


def test_modules_resolve_within_the_nearest_package():
    files = {
        "a/a.cabal": "name: a\nlibrary\n  hs-source-dirs:\n    src,\n    gen\n  other: x\n",
        "a/src/Main.hs": """
            import Util
            import Shared.Text
            import Lexer
            import Data.Map
            import "base" Numeric
        """,
        "a/src/Util.hs": "module Util where",
        "a/src/Numeric.hs": "module Numeric where",
        "a/src/My/Data/Map.hs": "module My.Data.Map where",
        "a/gen/Lexer.x": "",
        "b/src/Util.hs": "module Util where",
        "b/src/Shared/Text.hs": "module Shared.Text where",
    }
    assert targets_of(files, "a/src/Main.hs") == {
        "Util": ["a/src/Util.hs"],
        "Shared.Text": ["b/src/Shared/Text.hs"],
        "Lexer": ["a/gen/Lexer.x"],
        "Data.Map": "external",
        "Numeric": "external",
    }


def test_grouped_signatures_join_their_equations():
    found = facts_of("A.hs", "-- | Sizes.\nsmall, big :: Int\nsmall = 1\nbig = 2\n").definitions
    assert [(each.name, each.line, each.signature, each.doc) for each in found] == [
        ("small", 3, "small, big :: Int", "Sizes."),
        ("big", 4, "small, big :: Int", "Sizes."),
    ]

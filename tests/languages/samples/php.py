from tests.languages.support import Sample

SAMPLE = Sample(
    files={
        "composer.json": r'{"autoload": {"psr-4": {"App\\": "src/"}}}',
        "src/Util/Text.php": r"""
            <?php
            namespace App\Util;
            class Text { public static function shout($words) { return strtoupper($words); } }
        """,
        "src/Greeter.php": r"""
            <?php
            namespace App;

            use App\Util\Text;

            class Greeter
            {
                /** Greets a person. */
                public function greet(string $person): string
                {
                    $message = "héllo " . Text::shout($person);
                    return $message;
                }

                private function quietly() {}
            }
        """,
    },
    path="src/Greeter.php",
    library="src/Util/Text.php",
    public="Greeter.greet",
    private="Greeter.quietly",
    member="Greeter.greet",
    called="shout",
    local="message",
    comment="//",
)

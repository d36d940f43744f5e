# Completion for codeq. Made by `codeq completions`: do not edit.

# Sets `flags`, and `value` to what completes the flag or numbered argument $2 of the command $1.
_codeq_describe() {
    value=
    case $1 in
    ask)
        flags='--tag --glob -g --lang -t --in --semantic --no-semantic --embedding-model --no-history --root --project --repo --ref --remote --no-index --no-ignore --budget --token-budget --limit --offset --json --format --verbose --no-pager --files-with-matches -l --null -0 --count -c --explain --source --brief --after-context -A --before-context -B --context -C --model --api-base --max-steps --timeout --max-cost --context-window --no-llm --continue --help -h'
        case $2 in
        --tag) value='tag' ;;
        --glob|-g) value='nothing' ;;
        --lang|-t) value='words asciidoc assembly astro bash batch c clojure cmake cobol coffeescript cpp crystal csharp css csv cython dart dockerfile dotenv elixir elm erlang fish fortran fsharp gdscript gettext go graphql groovy haskell html ini java javascript json julia kotlin lisp lua make markdown matlab nim nix notebook objective-c ocaml pascal perl php powershell prisma properties protobuf python r rst ruby rust scala solidity sql starlark svelte svg swift tcl terraform text toml typescript visual-basic vue xml yaml zig' ;;
        --in) value='path' ;;
        --embedding-model) value='nothing' ;;
        --root|--project) value='folder' ;;
        --repo) value='folder' ;;
        --ref) value='nothing' ;;
        --remote) value='nothing' ;;
        --budget) value='nothing' ;;
        --token-budget) value='nothing' ;;
        --limit) value='nothing' ;;
        --offset) value='nothing' ;;
        --format) value='words text json jsonl grep' ;;
        --after-context|-A) value='nothing' ;;
        --before-context|-B) value='nothing' ;;
        --context|-C) value='nothing' ;;
        --model) value='nothing' ;;
        --api-base) value='nothing' ;;
        --max-steps) value='nothing' ;;
        --timeout) value='nothing' ;;
        --max-cost) value='nothing' ;;
        --context-window) value='nothing' ;;
        [0-9]*) value='nothing' ;;
        esac ;;
    refs)
        flags='--relation --tag --glob -g --lang -t --in --root --project --repo --ref --remote --no-index --no-ignore --budget --token-budget --limit --offset --json --format --verbose --no-pager --files-with-matches -l --null -0 --count -c --explain --source --brief --after-context -A --before-context -B --context -C --help -h'
        case $2 in
        --relation) value='words defines reexports uses' ;;
        --tag) value='tag' ;;
        --glob|-g) value='nothing' ;;
        --lang|-t) value='words asciidoc assembly astro bash batch c clojure cmake cobol coffeescript cpp crystal csharp css csv cython dart dockerfile dotenv elixir elm erlang fish fortran fsharp gdscript gettext go graphql groovy haskell html ini java javascript json julia kotlin lisp lua make markdown matlab nim nix notebook objective-c ocaml pascal perl php powershell prisma properties protobuf python r rst ruby rust scala solidity sql starlark svelte svg swift tcl terraform text toml typescript visual-basic vue xml yaml zig' ;;
        --in) value='path' ;;
        --root|--project) value='folder' ;;
        --repo) value='folder' ;;
        --ref) value='nothing' ;;
        --remote) value='nothing' ;;
        --budget) value='nothing' ;;
        --token-budget) value='nothing' ;;
        --limit) value='nothing' ;;
        --offset) value='nothing' ;;
        --format) value='words text json jsonl grep' ;;
        --after-context|-A) value='nothing' ;;
        --before-context|-B) value='nothing' ;;
        --context|-C) value='nothing' ;;
        0) value='symbol' ;;
        esac ;;
    calls)
        flags='--to --callers --depth --tag --glob -g --lang -t --in --root --project --repo --ref --remote --no-index --no-ignore --budget --token-budget --limit --offset --json --format --verbose --no-pager --files-with-matches -l --null -0 --count -c --help -h'
        case $2 in
        --to) value='target' ;;
        --depth) value='nothing' ;;
        --tag) value='tag' ;;
        --glob|-g) value='nothing' ;;
        --lang|-t) value='words asciidoc assembly astro bash batch c clojure cmake cobol coffeescript cpp crystal csharp css csv cython dart dockerfile dotenv elixir elm erlang fish fortran fsharp gdscript gettext go graphql groovy haskell html ini java javascript json julia kotlin lisp lua make markdown matlab nim nix notebook objective-c ocaml pascal perl php powershell prisma properties protobuf python r rst ruby rust scala solidity sql starlark svelte svg swift tcl terraform text toml typescript visual-basic vue xml yaml zig' ;;
        --in) value='path' ;;
        --root|--project) value='folder' ;;
        --repo) value='folder' ;;
        --ref) value='nothing' ;;
        --remote) value='nothing' ;;
        --budget) value='nothing' ;;
        --token-budget) value='nothing' ;;
        --limit) value='nothing' ;;
        --offset) value='nothing' ;;
        --format) value='words text json dot mermaid jsonl grep' ;;
        0) value='target' ;;
        esac ;;
    impact)
        flags='--diff --since --depth --tag --glob -g --lang -t --in --root --project --repo --ref --remote --no-index --no-ignore --budget --token-budget --limit --offset --json --format --verbose --no-pager --files-with-matches -l --null -0 --count -c --explain --help -h'
        case $2 in
        --since) value='nothing' ;;
        --depth) value='nothing' ;;
        --tag) value='tag' ;;
        --glob|-g) value='nothing' ;;
        --lang|-t) value='words asciidoc assembly astro bash batch c clojure cmake cobol coffeescript cpp crystal csharp css csv cython dart dockerfile dotenv elixir elm erlang fish fortran fsharp gdscript gettext go graphql groovy haskell html ini java javascript json julia kotlin lisp lua make markdown matlab nim nix notebook objective-c ocaml pascal perl php powershell prisma properties protobuf python r rst ruby rust scala solidity sql starlark svelte svg swift tcl terraform text toml typescript visual-basic vue xml yaml zig' ;;
        --in) value='path' ;;
        --root|--project) value='folder' ;;
        --repo) value='folder' ;;
        --ref) value='nothing' ;;
        --remote) value='nothing' ;;
        --budget) value='nothing' ;;
        --token-budget) value='nothing' ;;
        --limit) value='nothing' ;;
        --offset) value='nothing' ;;
        --format) value='words text json jsonl grep' ;;
        [0-9]*) value='target' ;;
        esac ;;
    tests)
        flags='--diff --since --depth --tag --glob -g --lang -t --in --root --project --repo --ref --remote --no-index --no-ignore --budget --token-budget --limit --offset --json --format --verbose --no-pager --files-with-matches -l --null -0 --count -c --explain --help -h'
        case $2 in
        --since) value='nothing' ;;
        --depth) value='nothing' ;;
        --tag) value='tag' ;;
        --glob|-g) value='nothing' ;;
        --lang|-t) value='words asciidoc assembly astro bash batch c clojure cmake cobol coffeescript cpp crystal csharp css csv cython dart dockerfile dotenv elixir elm erlang fish fortran fsharp gdscript gettext go graphql groovy haskell html ini java javascript json julia kotlin lisp lua make markdown matlab nim nix notebook objective-c ocaml pascal perl php powershell prisma properties protobuf python r rst ruby rust scala solidity sql starlark svelte svg swift tcl terraform text toml typescript visual-basic vue xml yaml zig' ;;
        --in) value='path' ;;
        --root|--project) value='folder' ;;
        --repo) value='folder' ;;
        --ref) value='nothing' ;;
        --remote) value='nothing' ;;
        --budget) value='nothing' ;;
        --token-budget) value='nothing' ;;
        --limit) value='nothing' ;;
        --offset) value='nothing' ;;
        --format) value='words text json jsonl grep' ;;
        [0-9]*) value='target' ;;
        esac ;;
    outline)
        flags='--root --project --repo --ref --remote --no-index --no-ignore --budget --token-budget --limit --offset --json --format --verbose --no-pager --files-with-matches -l --null -0 --count -c --help -h'
        case $2 in
        --root|--project) value='folder' ;;
        --repo) value='folder' ;;
        --ref) value='nothing' ;;
        --remote) value='nothing' ;;
        --budget) value='nothing' ;;
        --token-budget) value='nothing' ;;
        --limit) value='nothing' ;;
        --offset) value='nothing' ;;
        --format) value='words text json jsonl grep' ;;
        0) value='path' ;;
        [0-9]*) value='path' ;;
        esac ;;
    read)
        flags='--root --project --repo --ref --remote --no-index --no-ignore --budget --token-budget --limit --offset --json --format --verbose --no-pager --files-with-matches -l --null -0 --count -c --help -h'
        case $2 in
        --root|--project) value='folder' ;;
        --repo) value='folder' ;;
        --ref) value='nothing' ;;
        --remote) value='nothing' ;;
        --budget) value='nothing' ;;
        --token-budget) value='nothing' ;;
        --limit) value='nothing' ;;
        --offset) value='nothing' ;;
        --format) value='words text json jsonl grep' ;;
        0) value='target' ;;
        [0-9]*) value='path' ;;
        esac ;;
    map)
        flags='--root --project --repo --ref --remote --no-index --no-ignore --budget --token-budget --limit --offset --json --format --verbose --no-pager --files-with-matches -l --null -0 --count -c --help -h'
        case $2 in
        --root|--project) value='folder' ;;
        --repo) value='folder' ;;
        --ref) value='nothing' ;;
        --remote) value='nothing' ;;
        --budget) value='nothing' ;;
        --token-budget) value='nothing' ;;
        --limit) value='nothing' ;;
        --offset) value='nothing' ;;
        --format) value='words text json mermaid jsonl grep' ;;
        0) value='path' ;;
        esac ;;
    list)
        flags='--match --tag --glob -g --lang -t --in --root --project --repo --ref --remote --no-index --no-ignore --budget --token-budget --limit --offset --json --format --verbose --no-pager --files-with-matches -l --null -0 --count -c --help -h'
        case $2 in
        --match) value='nothing' ;;
        --tag) value='tag' ;;
        --glob|-g) value='nothing' ;;
        --lang|-t) value='words asciidoc assembly astro bash batch c clojure cmake cobol coffeescript cpp crystal csharp css csv cython dart dockerfile dotenv elixir elm erlang fish fortran fsharp gdscript gettext go graphql groovy haskell html ini java javascript json julia kotlin lisp lua make markdown matlab nim nix notebook objective-c ocaml pascal perl php powershell prisma properties protobuf python r rst ruby rust scala solidity sql starlark svelte svg swift tcl terraform text toml typescript visual-basic vue xml yaml zig' ;;
        --in) value='path' ;;
        --root|--project) value='folder' ;;
        --repo) value='folder' ;;
        --ref) value='nothing' ;;
        --remote) value='nothing' ;;
        --budget) value='nothing' ;;
        --token-budget) value='nothing' ;;
        --limit) value='nothing' ;;
        --offset) value='nothing' ;;
        --format) value='words text json jsonl grep' ;;
        0) value='words routes rpcs settings tables jobs commands unused' ;;
        1) value='path' ;;
        esac ;;
    graph)
        flags='--root --project --repo --ref --remote --no-index --no-ignore --budget --token-budget --limit --offset --json --format --verbose --no-pager --files-with-matches -l --null -0 --count -c --help -h'
        case $2 in
        --root|--project) value='folder' ;;
        --repo) value='folder' ;;
        --ref) value='nothing' ;;
        --remote) value='nothing' ;;
        --budget) value='nothing' ;;
        --token-budget) value='nothing' ;;
        --limit) value='nothing' ;;
        --offset) value='nothing' ;;
        --format) value='words text json dot mermaid jsonl grep' ;;
        0) value='path' ;;
        esac ;;
    history)
        flags='--query --tag --glob -g --lang -t --in --root --project --repo --ref --remote --no-index --no-ignore --budget --token-budget --limit --offset --json --format --verbose --no-pager --files-with-matches -l --null -0 --count -c --help -h'
        case $2 in
        --query) value='nothing' ;;
        --tag) value='tag' ;;
        --glob|-g) value='nothing' ;;
        --lang|-t) value='words asciidoc assembly astro bash batch c clojure cmake cobol coffeescript cpp crystal csharp css csv cython dart dockerfile dotenv elixir elm erlang fish fortran fsharp gdscript gettext go graphql groovy haskell html ini java javascript json julia kotlin lisp lua make markdown matlab nim nix notebook objective-c ocaml pascal perl php powershell prisma properties protobuf python r rst ruby rust scala solidity sql starlark svelte svg swift tcl terraform text toml typescript visual-basic vue xml yaml zig' ;;
        --in) value='path' ;;
        --root|--project) value='folder' ;;
        --repo) value='folder' ;;
        --ref) value='nothing' ;;
        --remote) value='nothing' ;;
        --budget) value='nothing' ;;
        --token-budget) value='nothing' ;;
        --limit) value='nothing' ;;
        --offset) value='nothing' ;;
        --format) value='words text json jsonl grep' ;;
        0) value='target' ;;
        esac ;;
    build-index)
        flags='--force --root --project --repo --ref --no-ignore --semantic --no-semantic --embedding-model --json --verbose --help -h'
        case $2 in
        --root|--project) value='folder' ;;
        --repo) value='folder' ;;
        --ref) value='nothing' ;;
        --embedding-model) value='nothing' ;;
        esac ;;
    status)
        flags='--root --project --repo --ref --remote --no-index --no-ignore --budget --token-budget --limit --offset --json --format --verbose --no-pager --help -h'
        case $2 in
        --root|--project) value='folder' ;;
        --repo) value='folder' ;;
        --ref) value='nothing' ;;
        --remote) value='nothing' ;;
        --budget) value='nothing' ;;
        --token-budget) value='nothing' ;;
        --limit) value='nothing' ;;
        --offset) value='nothing' ;;
        --format) value='words text json' ;;
        esac ;;
    tags)
        flags='--root --project --repo --ref --remote --no-index --no-ignore --budget --token-budget --limit --offset --json --format --verbose --no-pager --help -h'
        case $2 in
        --root|--project) value='folder' ;;
        --repo) value='folder' ;;
        --ref) value='nothing' ;;
        --remote) value='nothing' ;;
        --budget) value='nothing' ;;
        --token-budget) value='nothing' ;;
        --limit) value='nothing' ;;
        --offset) value='nothing' ;;
        --format) value='words text json jsonl' ;;
        esac ;;
    clean)
        flags='--all --root --project --ref --json --help -h'
        case $2 in
        --root|--project) value='folder' ;;
        --ref) value='nothing' ;;
        esac ;;
    memory)
        flags='--scope --agent --task --root --project --ref --budget --token-budget --json --help -h'
        case $2 in
        --scope) value='words user project local' ;;
        --agent) value='nothing' ;;
        --task) value='nothing' ;;
        --root|--project) value='folder' ;;
        --ref) value='nothing' ;;
        --budget) value='nothing' ;;
        --token-budget) value='nothing' ;;
        0) value='words list show add forget' ;;
        1) value='nothing' ;;
        [0-9]*) value='nothing' ;;
        esac ;;
    mcp)
        flags='--http --allow-host --tools --root --project --repo --ref --no-index --semantic --no-semantic --embedding-model --no-history --model --api-base --max-steps --timeout --max-cost --context-window --no-llm --help -h'
        case $2 in
        --http) value='nothing' ;;
        --allow-host) value='nothing' ;;
        --tools) value='words all core' ;;
        --root|--project) value='folder' ;;
        --repo) value='folder' ;;
        --ref) value='nothing' ;;
        --embedding-model) value='nothing' ;;
        --model) value='nothing' ;;
        --api-base) value='nothing' ;;
        --max-steps) value='nothing' ;;
        --timeout) value='nothing' ;;
        --max-cost) value='nothing' ;;
        --context-window) value='nothing' ;;
        esac ;;
    hub)
        flags='--engine --index --json --verbose --from --part --shards --http --access --allow-host --tools --other-versions --help -h'
        case $2 in
        --engine) value='nothing' ;;
        --index) value='nothing' ;;
        --from) value='path' ;;
        --part) value='nothing' ;;
        --shards) value='nothing' ;;
        --http) value='nothing' ;;
        --access) value='path' ;;
        --allow-host) value='nothing' ;;
        --tools) value='words all core' ;;
        0) value='words sync serve status remove' ;;
        [0-9]*) value='folder' ;;
        esac ;;
    install)
        flags='--scope --dry-run --root --project --json --help -h'
        case $2 in
        --scope) value='words user project' ;;
        --root|--project) value='folder' ;;
        [0-9]*) value='words claude codex cursor gemini vscode' ;;
        esac ;;
    uninstall)
        flags='--scope --dry-run --root --project --json --help -h'
        case $2 in
        --scope) value='words user project' ;;
        --root|--project) value='folder' ;;
        [0-9]*) value='words claude codex cursor gemini vscode' ;;
        esac ;;
    daemon)
        flags='--idle --root --project --json --help -h'
        case $2 in
        --idle) value='nothing' ;;
        --root|--project) value='folder' ;;
        0) value='words start stop status' ;;
        esac ;;
    completions)
        flags='--help -h'
        case $2 in
        0) value='words bash zsh fish' ;;
        esac ;;
    *)
        flags='--query --as --export --deps --depth --relation --content -e --ast --ignore-case -i --smart-case -S --fixed-strings -F --word-regexp -w --invert-match -v --only-matching -o --files-without-match --after-context -A --before-context -B --context -C --tag --glob -g --lang -t --in --semantic --no-semantic --embedding-model --no-history --root --project --repo --ref --remote --no-index --no-ignore --budget --token-budget --limit --offset --json --format --verbose --no-pager --files-with-matches -l --null -0 --count -c --explain --source --brief --build-index --version --help -h'
        case $2 in
        --query) value='nothing' ;;
        --as) value='words trace message route report setting table table-use' ;;
        --export) value='symbol' ;;
        --deps) value='path' ;;
        --depth) value='nothing' ;;
        --relation) value='words defines reexports uses imports imported-by' ;;
        --content|-e) value='nothing' ;;
        --ast) value='nothing' ;;
        --after-context|-A) value='nothing' ;;
        --before-context|-B) value='nothing' ;;
        --context|-C) value='nothing' ;;
        --tag) value='tag' ;;
        --glob|-g) value='nothing' ;;
        --lang|-t) value='words asciidoc assembly astro bash batch c clojure cmake cobol coffeescript cpp crystal csharp css csv cython dart dockerfile dotenv elixir elm erlang fish fortran fsharp gdscript gettext go graphql groovy haskell html ini java javascript json julia kotlin lisp lua make markdown matlab nim nix notebook objective-c ocaml pascal perl php powershell prisma properties protobuf python r rst ruby rust scala solidity sql starlark svelte svg swift tcl terraform text toml typescript visual-basic vue xml yaml zig' ;;
        --in) value='path' ;;
        --embedding-model) value='nothing' ;;
        --root|--project) value='folder' ;;
        --repo) value='folder' ;;
        --ref) value='nothing' ;;
        --remote) value='nothing' ;;
        --budget) value='nothing' ;;
        --token-budget) value='nothing' ;;
        --limit) value='nothing' ;;
        --offset) value='nothing' ;;
        --format) value='words text json jsonl grep' ;;
        [0-9]*) value='path' ;;
        esac ;;
    esac
}

_codeq_offer() {
    local line
    while IFS= read -r line; do COMPREPLY+=("$line"); done
}

_codeq_values() {
    case $1 in
    words*) _codeq_offer < <(compgen -W "${1#words}" -- "$2") ;;
    tag | symbol)
        _codeq_offer < <("${COMP_WORDS[0]}" __complete -- "$1" "$2" "${COMP_WORDS[@]}" 2>/dev/null)
        ;;
    folder) _codeq_offer < <(compgen -d -- "$2") ;;
    path | target) _codeq_offer < <(compgen -f -- "$2") ;;
    esac
    case $1 in folder | path | target)
        [[ ${#COMPREPLY[@]} -gt 0 ]] && compopt -o filenames 2>/dev/null
    esac
    if [[ $1 == target && -n $2 && ${#COMPREPLY[@]} -eq 0 ]]; then _codeq_values symbol "$2"; fi
}

_codeq() {
    local commands='ask refs calls impact tests outline read map list graph history build-index status tags clean memory mcp hub install uninstall daemon completions' command= pending= count=0 current=$2 flags value word at
    COMPREPLY=()
    for ((at = 1; at < COMP_CWORD; at++)); do
        word=${COMP_WORDS[at]}
        if [[ $word == = ]]; then
            continue
        elif [[ -n $pending ]]; then
            pending=
        elif [[ $word == -?* ]]; then
            _codeq_describe "$command" "$word"
            pending=$value
        elif [[ -z $command && $count -eq 0 && " $commands " == *" $word "* ]]; then
            command=$word
        else
            count=$((count + 1))
        fi
    done
    _codeq_describe "$command" "$count"
    if [[ -n $pending ]]; then
        _codeq_values "$pending" "$current"
    elif [[ $current == -* ]]; then
        _codeq_values "words $flags" "$current"
    else
        [[ -z $command && $count -eq 0 ]] && _codeq_values "words $commands" "$current"
        [[ ${#COMPREPLY[@]} -eq 0 ]] && _codeq_values "$value" "$current"
    fi
    return 0
}

complete -F _codeq codeq

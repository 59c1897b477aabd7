# shellcheck shell=sh
# Takes commands and code from the manual, for the tests that need more than `tests/manual` has. Set REPOSITORY first.

# snippet LANGUAGE PAGE: prints a page's blocks in that language.
snippet() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p;}" "$REPOSITORY/$2"; }

# as_written PAGE 'START': runs the page's one shell command that starts so, in a subshell.
as_written() (
    line=$(snippet sh "$1" | start=$2 awk 'index($0, ENVIRON["start"]) == 1 { print; n++ } END { exit n != 1 }') || {
        echo "$1 does not have exactly one command that starts with: $2" >&2
        exit 1
    }
    echo "$1: $line" >&2
    eval "$line"
)

# Prints "A B" for each file A that includes B, or that names a function or variable which B defines.

function take_line(code,    unit, name, count, words, i) {
    unit = unit_of(FILENAME)
    if (code ~ /^#include ""/) {
        split($0, words, "\"")
        uses[unit " " unit_of(words[2])] = 1
    }
    # A header may declare what another file defines, and does not use it by that.
    if (FILENAME ~ /\.h$/ && code !~ /^    /)
        return
    name = name_defined(code)
    if (name != "" && code ~ /^static /)
        private[unit, name] = 1
    else if (name != "" && code !~ /\);$/)
        home[program_of(unit), name] = unit

    gsub(/(\.|->|struct |enum )[A-Za-z_][A-Za-z0-9_]*/, " ", code)
    count = split(code, words, /[^A-Za-z0-9_]+/)
    for (i = 1; i <= count; i++)
        named[unit, words[i]] = 1
}

function program_of(unit) {
    return substr(unit, 1, index(unit, "/") - 1)
}

END {
    for (key in named) {
        split(key, part, SUBSEP)
        if (!(key in private) && (program_of(part[1]), part[2]) in home)
            uses[part[1] " " home[program_of(part[1]), part[2]]] = 1
    }
    for (pair in uses)
        print pair
}

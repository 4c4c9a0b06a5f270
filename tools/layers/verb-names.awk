# Prints each statement that singles out one verb, by its name or by its row, outside that verb's own files. Those are
# the files that define its row (VERB(ID, ...)), its handler (handle_ID) or its program (ID_main).

function take_line(code,    name) {
    name = name_defined(code)
    if (code !~ /^static / && FILENAME ~ /\.c$/ && sub(/^handle_|_verb$|_main$/, "", name))
        owns[FILENAME, name] = 1
    if (match(code, /^VERB\([a-z_]+/))
        owns[FILENAME, substr(code, 6, RLENGTH - 5)] = 1

    if (FNR == 1 || statement !~ /[^ ]/) {
        statement = written = ""
        first_line = FNR
    }
    statement = statement " " code
    written = written " " $0
    if (code ~ /[;{}] *$/ || code ~ /^#/) {
        judge()
        statement = ""
    }
}

function suspect(id) {
    gsub(/[- ]/, "_", id)
    suspects++
    suspect_file[suspects] = FILENAME
    suspect_id[suspects] = id
    gsub(/  +/, " ", written)
    suspect_text[suspects] = FILENAME ":" first_line ":" written
}

# The arguments of the call whose bracket opens `text`, with what is in deeper brackets reduced to the word verb.
function arguments_of(text,    depth, i, letter, outer, inner) {
    outer = inner = ""
    depth = 1
    for (i = 2; i <= length(text) && depth; i++) {
        letter = substr(text, i, 1)
        depth += (letter == "(") - (letter == ")")
        if (depth == 1)
            outer = outer letter
        else
            inner = inner letter
    }
    return outer (inner ~ /verb/ ? " verb" : "")
}

function judge(    rest, given, part) {
    rest = statement
    while (match(rest, /[=!]= *&[a-z_]+_verb|&[a-z_]+_verb *[=!]=|(case|[=!]=) *VERB_INDEX_[a-z_]+/)) {
        given = substr(rest, RSTART, RLENGTH)
        rest = substr(rest, RSTART + RLENGTH)
        gsub(/^case|VERB_INDEX_|_verb *[=!]*$|[=!& ]/, "", given)
        suspect(given)
    }
    if (statement !~ /(text_(equal|is_word|starts_with)|str[a-z]*cmp|memcmp|strstr|verb_find)\(/)
        return
    rest = written
    while (match(rest, /(text_(equal|is_word|starts_with)|str[a-z]*cmp|memcmp|strstr|verb_find)\(/)) {
        given = substr(rest, RSTART, RLENGTH) arguments_of(substr(rest, RSTART + RLENGTH - 1))
        rest = substr(rest, RSTART + RLENGTH)
        if (split(given, part, "\"") >= 3 && (part[1] part[3]) ~ /verb/)
            suspect(part[2])
    }
}

END {
    for (i = 1; i <= suspects; i++)
        if (!((suspect_file[i], suspect_id[i]) in owns))
            print suspect_text[i]
}

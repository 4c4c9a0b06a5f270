# Reads C for the other programs here, each of which defines take_line(). This relies on clang-format: whatever
# is at file scope starts in the first column.

# A .c file and its .h count as one.
function unit_of(path) {
    sub(/\.[ch]$/, "", path)
    return path
}

# Drops comments, and leaves "" of each string, so that no text is taken for code.
function code_of(line,    code, token) {
    code = ""
    while (line != "") {
        if (in_comment) {
            if (!index(line, "*/"))
                return code
            line = substr(line, index(line, "*/") + 2)
            in_comment = 0
        } else if (match(line, /\/\*|"([^"\\]|\\.)*"|'([^'\\]|\\.)*'/)) {
            token = substr(line, RSTART, RLENGTH)
            in_comment = token == "/*"
            code = code substr(line, 1, RSTART - 1) (token ~ /^"/ ? "\"\"" : " ")
            line = substr(line, RSTART + RLENGTH)
        } else {
            return code line
        }
    }
    return code
}

# The function or variable that this line begins to define or declare at file scope, or "".
function name_defined(code) {
    if (code !~ /^[A-Za-z_]/ || code ~ /^(typedef|extern) / || !match(code, /[ *][A-Za-z_][A-Za-z0-9_]*(\(|\[| =|;)/))
        return ""
    code = substr(code, RSTART + 1)
    match(code, /^[A-Za-z0-9_]+/)
    return substr(code, 1, RLENGTH)
}

FNR == 1 { in_comment = 0 }
{ take_line(code_of($0)) }

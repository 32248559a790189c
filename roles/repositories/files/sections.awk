# Prints each repository of dnf's .repo files as a line of JSON.
function text(value) {
  gsub(/[\\"]/, "\\\\&", value)
  return "\"" value "\""
}
function finish() {
  if (id != "") printf "{\"id\": %s, \"file\": %s, \"enabled\": %s, \"excluded\": %s}\n", text(id), text(file), enabled, excluded
}
{ gsub(/[\t\r]/, " ") }
/^\[.*\]/ {
  finish()
  id = substr($0, 2, index($0, "]") - 2); file = FILENAME; enabled = "true"; excluded = "null"
}
tolower($0) ~ /^enabled *= *(0|no|false|off)/ { enabled = "false" }
/^exclude(pkgs)? *=/ { excluded = text(substr($0, index($0, "=") + 1)) }
END { finish() }

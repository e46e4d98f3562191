# Writes each code block of the given pages to `folder` as PAGE-N.LANGUAGE, where N counts the page's blocks in that
# language. C has the ending .inc, as most of it is for a test to include.
/^```/ {
    close(file)
    file = ""
    language = substr($1, 4)
    if (language == "" || language == "text")
        next
    page = FILENAME
    gsub(/.*\/|\.md$/, "", page)
    file = folder "/" page "-" ++count[page, language] "." (language == "c" ? "inc" : language)
    next
}
file { print >file }

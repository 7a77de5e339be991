# Run with -P: writes OUTPUT, a C++ source that holds the text of FILES, which are relative to ROOT.
set(entries "")
foreach(name IN LISTS FILES)
    file(READ ${ROOT}/${name} text)
    string(APPEND entries "        {\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"base/Resources.h\"
const std::map<std::string_view, std::string_view>& tilth::resources() {
    static const std::map<std::string_view, std::string_view> all{
${entries}    };
    return all;
}
")

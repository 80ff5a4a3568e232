#include "game/stored_file.hpp"

#include <fmt/core.h>

#include "core/spelling.hpp"

namespace rastile {

bool is_plain_name(std::string_view name) {
    constexpr std::size_t longest = 100;
    return !name.empty() && name.size() <= longest &&
           lower_case(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") ==
               std::string::npos;
}

std::string json_literal(std::string_view text) {
    std::string literal = "\"";
    for (const char byte : text) {
        if (byte == '"' || byte == '\\') literal += '\\';
        if (static_cast<unsigned char>(byte) >= ' ') {
            literal += byte;
        } else {
            literal += byte == '\n' ? "\\n" : fmt::format("\\u{:04x}", int{byte});
        }
    }
    return literal + '"';
}

std::string StoredFormat::header(std::string_view game) const {
    return fmt::format("{{\n\"format\": \"rastile-{}\",\n\"version\": {},\n\"game\": {},\n", kind,
                       version, json_literal(game));
}

void StoredFormat::parse(std::string text, const std::string& file, std::string_view game,
                         const std::function<void(Json)>& read) const {
    const std::string bad = fmt::format("bad-{}", kind);
    const std::string format = fmt::format("rastile-{}", kind);
    // The name of the format comes first, so a file without it is foreign rather than cut off.
    if (constexpr std::size_t opening = 32; text.size() > opening &&
                                            text.find('"' + format + '"') == std::string::npos &&
                                            text.find("git-lfs") == std::string::npos) {
        throw Error(bad, fmt::format("this is not a rastile {}", kind), std::string(remedy),
                    {file});
    }
    try {
        const JsonDocument document(SourceText(std::move(text), file));
        const Json root = document.root();
        (void)root["format"].as_choice({format});
        if (const int stated = root["version"].as_int(1); stated > version) {
            root["version"].fail(
                "newer-version",
                fmt::format("the {} has version {}, and this game reads up to version {}", kind,
                            stated, version),
                "use a newer build of the game");
        }
        if (const std::string_view owner = root["game"].as_string(); owner != game) {
            root["game"].fail("wrong-game",
                              fmt::format("the {} belongs to the game {}, not to {}", kind,
                                          in_quotes(owner), in_quotes(game)),
                              "use it with the game that wrote it");
        }
        read(root);
    } catch (const Error& error) {
        const std::string& code = error.code();
        if (code == "wrong-game" || code == "newer-version" || code == "lfs-pointer") throw;
        const Diagnostic& cause = error.diagnostics().front();
        throw Error(bad, fmt::format("the {} is cut off or damaged: {}", kind, cause.message),
                    std::string(remedy), cause.where);
    }
}

}  // namespace rastile

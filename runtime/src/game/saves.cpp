#include <rastile/runtime/game/saves.hpp>

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "core/file.hpp"
#include "core/spelling.hpp"
#include "core/system.hpp"
#include "game/stored_file.hpp"

namespace rastile {
namespace {

constexpr StoredFormat save_format{"save", 1,
                                   "restore it from a backup; the game will not overwrite it"};

/// The same for a value and for what is read back from it.
std::string save_literal(const SaveItem& value) {
    std::string inside;
    const char* comma = "";
    if (const auto* list = std::get_if<SaveList>(&value)) {
        for (const SaveItem& item : *list)
            inside += std::exchange(comma, ", ") + save_literal(item);
        return '[' + inside + ']';
    }
    if (const auto* data = std::get_if<SaveData>(&value)) {
        for (const auto& [name, item] : data->items()) {
            inside += std::exchange(comma, ", ") + json_literal(name) + ": " + save_literal(item);
        }
        return '{' + inside + '}';
    }
    if (const auto* text = std::get_if<std::string>(&value)) return json_literal(*text);
    if (const auto* number = std::get_if<double>(&value)) {
        const bool is_whole = std::abs(*number) < 0x1p63 && std::floor(*number) == *number;
        return is_whole ? std::to_string(static_cast<std::int64_t>(*number))
                        : fmt::format("{}", *number);
    }
    if (const auto* truth = std::get_if<bool>(&value)) return *truth ? "true" : "false";
    return std::to_string(value.get_int());
}

std::string save_members(const SaveData& data, int version) {
    std::string text = fmt::format("\"save_version\": {},\n\"values\": {{", version);
    for (const char* comma = ""; const auto& [name, value] : data.items()) {
        text += fmt::format("{}\n  {}: {}", std::exchange(comma, ","), json_literal(name),
                            save_literal(value));
    }
    return text + "\n},\n";
}

/// FNV-1a. It finds damage that leaves the JSON well formed; it is not meant to stop cheats.
std::string save_checksum(std::string_view members) {
    std::uint64_t sum = 0xCBF29CE484222325;
    for (const char byte : members) sum = (sum ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
    return fmt::format("{:016x}", sum);
}

SaveItem read_save_value(Json value) {
    if (value.is(JsonKind::array)) {
        SaveList list;
        for (const Json item : value.items()) list.push_back(read_save_value(item));
        return list;
    }
    if (value.is(JsonKind::object)) {
        SaveData data;
        for (const Json member : value.members()) {
            data.set(std::string(member.key()), read_save_value(member));
        }
        return data;
    }
    if (value.is(JsonKind::boolean)) return value.as_bool();
    if (value.is(JsonKind::string)) return std::string(value.as_string());
    const double number = value.as_number(-HUGE_VAL, HUGE_VAL);
    SaveItem read = number;
    Diagnostics too_large;
    if (std::floor(number) == number) attempt(too_large, [&] { read = value.as_int64(); });
    return read;
}

SaveData parse_save(const std::string& text, const std::filesystem::path& file,
                    const std::string& game, int version) {
    SaveData data;
    save_format.parse(text, file.string(), game, [&](Json root) {
        data.version = root["save_version"].as_int();
        if (data.version > version) {
            root["save_version"].fail("newer-version",
                                      "the save was written by a newer version of the game",
                                      "use that version; this one will not overwrite the save");
        }
        for (const Json value : root["values"].require(JsonKind::object).members()) {
            data.set(std::string(value.key()), read_save_value(value));
        }
        if (root["checksum"].as_string() != save_checksum(save_members(data, data.version))) {
            root["checksum"].fail("bad-save", "its values do not match its checksum", "");
        }
    });
    return data;
}

void rename_save(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::error_code error;
    std::filesystem::rename(from, to, error);
    if (!error) return;
    throw Error("unwritable-file", "cannot write the save: " + error.message(),
                "free some space, or let the game store files", {to.string()}, Failure::cannot_run);
}

void set_save_aside(const std::filesystem::path& file) {
    std::error_code ignored;
    for (int serial = 1;; ++serial) {
        const std::filesystem::path kept = fmt::format("{}.kept-{}", file.string(), serial);
        if (!exists(kept, ignored)) return rename_save(file, kept);
    }
}

}  // namespace

Saves::Saves(std::string game, int version, std::filesystem::path folder)
    : game_(std::move(game)), version_(version), folder_(std::move(folder)) {}

std::filesystem::path Saves::file_of(const std::string& slot) const {
    if (!is_plain_name(slot)) {
        throw Error("bad-argument", "a save's slot cannot be named " + in_quotes(slot),
                    "use ASCII letters, digits, - and _");
    }
    return folder_ / (slot + ".save");
}

std::string Saves::text_of(const std::string& slot) {
    const std::filesystem::path file = file_of(slot);
    const bool is_new = !texts_.contains(slot);
    std::string& known = texts_[slot];
    if (std::error_code ignored; is_new && !folder_.empty() && exists(file, ignored)) {
        attempt(problems_, [&] {
            std::string text = read_file(file);
            (void)parse_save(text, file, game_, version_);
            known = SourceText(std::move(text), {}).text();
            if (on_found_) on_found_(slot, known);
        });
    }
    return known;
}

std::optional<SaveData> Saves::read(const std::string& slot) {
    std::optional<SaveData> data;
    if (const std::string text = text_of(slot); !text.empty()) {
        attempt(problems_, [&] { data = parse_save(text, file_of(slot), game_, version_); });
    }
    return data;
}

bool Saves::replace(const std::string& slot, const std::string& text) {
    const std::filesystem::path file = file_of(slot);
    const auto store = [&] {
        std::error_code error;
        Diagnostics refusal;
        if (exists(file, error) &&
            !attempt(refusal, [&] { (void)parse_save(read_file(file), file, game_, version_); })) {
            set_save_aside(file);
        }
        if (text.empty()) {
            if (remove(file, error); !error) return;
            throw Error("unwritable-file", "cannot erase the save: " + error.message(),
                        "make its folder writable", {file.string()}, Failure::cannot_run);
        }
        const std::filesystem::path fresh = file.string() + ".new";
        write_file(fresh, text);
        // Or a power cut soon after the rename could leave an empty file under the new name.
        system::flush_to_disk(fresh);
        rename_save(fresh, file);
    };
    if (!folder_.empty() && !attempt(problems_, store)) return false;
    texts_[slot] = text;
    return true;
}

bool Saves::write(const std::string& slot, const SaveData& data) {
    const std::string members = save_members(data, version_);
    const std::string text =
        fmt::format("{}{}\"checksum\": \"{}\"\n}}\n", save_format.header(game_), members,
                    save_checksum(members));
    if (Diagnostics refusal;
        !attempt(refusal, [&] { (void)parse_save(text, {}, game_, version_); })) {
        throw Error("bad-argument", "the save " + in_quotes(slot) + " could not be read back",
                    "save only finite numbers and UTF-8 strings, not too deeply nested");
    }
    return replace(slot, text);
}

bool Saves::erase(const std::string& slot) {
    return replace(slot, "");
}

Diagnostics Saves::take_problems() noexcept {
    return std::exchange(problems_, {});
}

std::filesystem::path user_data_folder(const std::string& game) {
    return system::data_folder() / game;
}

}  // namespace rastile

#pragma once
#include <rastile/core/diagnostic.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace rastile {

using SaveValue = std::variant<bool, std::int64_t, double, std::string>;

struct SaveItem;
/// A list in a save: `SaveList{"sword", 3, SaveData{{"x", 1}}}`.
using SaveList = std::vector<SaveItem>;

/// The contents of a save, as named values: `{{"room", "cave"}, {"keys", 2}}`. A getter returns its
/// fallback if there is no value of that name and type. A `double` with no fraction is read back as
/// an integer, which `get_number` returns too.
struct SaveData : std::map<std::string, SaveValue, std::less<>> {
    using map::map;

    int version = 0;  ///< In a save that was read: the `GameOptions::save_version` that wrote it.

    [[nodiscard]] bool get_bool(std::string_view name, bool fallback = false) const;
    [[nodiscard]] std::int64_t get_int(std::string_view name, std::int64_t fallback = 0) const;
    /// A number or an integer.
    [[nodiscard]] double get_number(std::string_view name, double fallback = 0) const;
    [[nodiscard]] std::string get_string(std::string_view name,
                                         std::string_view fallback = {}) const;

    /// Sets any value, and is the way to set a list or a nested `SaveData`. Those two are kept
    /// apart from the plain values, so `[]`, `find`, `size` and iterators do not meet them.
    void set(std::string name, SaveItem value);
    /// A copy of a list, or of nested values. Empty if there is none of that name.
    [[nodiscard]] SaveList get_list(std::string_view name) const;
    [[nodiscard]] SaveData get_data(std::string_view name) const;
    /// Every value, with the lists and the nested ones.
    [[nodiscard]] std::map<std::string, SaveItem> items() const;

    // These are as in any map, and cover lists and nested values too.
    [[nodiscard]] bool contains(std::string_view name) const;
    [[nodiscard]] bool empty() const noexcept;
    using map::erase;
    std::size_t erase(const std::string& name);
    void clear() noexcept;

    /// Compares the values, and not `version`.
    [[nodiscard]] bool operator==(const SaveData& other) const;

private:
    std::vector<std::string> nested_names_;
    SaveList nested_;
};

/// Any value of a save. A getter returns its fallback, or nothing, if it is of another type.
struct SaveItem : std::variant<bool, std::int64_t, double, std::string, SaveList, SaveData> {
    using variant::variant;

    [[nodiscard]] bool get_bool(bool fallback = false) const;
    [[nodiscard]] std::int64_t get_int(std::int64_t fallback = 0) const;
    [[nodiscard]] double get_number(double fallback = 0) const;
    [[nodiscard]] std::string get_string(std::string_view fallback = {}) const;
    [[nodiscard]] SaveList get_list() const;
    [[nodiscard]] SaveData get_data() const;
};

/// A game's save slots. A slot's name may have only ASCII letters, digits, `-` and `_`; any other
/// throws `bad-argument`. Storage errors are not thrown, but reported: see `take_problems`.
class Saves {
public:
    /// With no `folder`, saves last only as long as this object.
    explicit Saves(std::string game, int version = 1, std::filesystem::path folder = {});

    /// Loads a slot. Empty if there is no save, or if it is damaged, another game's or from a newer
    /// version; those three are reported.
    [[nodiscard]] std::optional<SaveData> read(const std::string& slot);
    /// Saves a slot atomically. On failure it reports the error, leaves the old save as it was, and
    /// returns false. A save that `read` would refuse is first kept under another name. Throws
    /// `bad-argument` on a number that is not finite, or a string that is not UTF-8.
    bool write(const std::string& slot, const SaveData& data);
    /// Empties the slot. It keeps a refused file, as `write` does.
    bool erase(const std::string& slot);

    /// The errors since the last call. `run_game` prints them, and shows them to the player.
    [[nodiscard]] Diagnostics take_problems() noexcept;

private:
    friend class Game;

    [[nodiscard]] std::filesystem::path file_of(const std::string& slot) const;
    [[nodiscard]] std::string text_of(const std::string& slot);
    bool replace(const std::string& slot, const std::string& text);

    std::string game_;
    int version_;
    std::filesystem::path folder_;
    std::map<std::string, std::string> texts_;  ///< Of the slots used so far; empty for no save.
    /// Is told the text of each slot that comes from disk, which a replay must hold.
    std::function<void(const std::string& slot, const std::string& text)> on_found_;
    Diagnostics problems_;
};

/// Where this user's system keeps a game's data, such as `~/.local/share/NAME`.
[[nodiscard]] std::filesystem::path user_data_folder(const std::string& game);

}  // namespace rastile

#include <rastile/runtime/game/saves.hpp>

#include <algorithm>
#include <utility>

namespace rastile {
namespace {

template <class Kind>
const Kind* saved_value(const SaveData& data, std::string_view name) {
    const auto found = data.find(name);
    return found == data.end() ? nullptr : std::get_if<Kind>(&found->second);
}

template <class Kind>
Kind saved_item_or(const SaveItem& item, Kind fallback) {
    const auto* value = std::get_if<Kind>(&item);
    return value != nullptr ? *value : fallback;
}

}  // namespace

bool SaveData::get_bool(std::string_view name, bool fallback) const {
    const auto* value = saved_value<bool>(*this, name);
    return value != nullptr ? *value : fallback;
}

std::int64_t SaveData::get_int(std::string_view name, std::int64_t fallback) const {
    const auto* value = saved_value<std::int64_t>(*this, name);
    return value != nullptr ? *value : fallback;
}

double SaveData::get_number(std::string_view name, double fallback) const {
    if (const auto* whole = saved_value<std::int64_t>(*this, name)) {
        return static_cast<double>(*whole);
    }
    const auto* value = saved_value<double>(*this, name);
    return value != nullptr ? *value : fallback;
}

std::string SaveData::get_string(std::string_view name, std::string_view fallback) const {
    const auto* value = saved_value<std::string>(*this, name);
    return value != nullptr ? *value : std::string(fallback);
}

bool SaveData::contains(std::string_view name) const {
    return map::contains(name) || std::ranges::count(nested_names_, name) > 0;
}

bool SaveData::empty() const noexcept {
    return map::empty() && nested_.empty();
}

std::size_t SaveData::erase(const std::string& name) {
    const auto nested = std::ranges::find(nested_names_, name);
    const std::size_t erased = map::erase(name);
    if (nested == nested_names_.end()) return erased;
    nested_.erase(nested_.begin() + (nested - nested_names_.begin()));
    nested_names_.erase(nested);
    return 1;
}

void SaveData::clear() noexcept {
    map::clear();
    nested_names_.clear();
    nested_.clear();
}

void SaveData::set(std::string name, SaveItem value) {
    erase(name);
    const auto keep = [&]<class Kind>(Kind& given) {
        if constexpr (std::is_same_v<Kind, SaveList> || std::is_same_v<Kind, SaveData>) {
            nested_names_.push_back(std::move(name));
            nested_.emplace_back(std::move(given));
        } else {
            emplace(std::move(name), std::move(given));
        }
    };
    std::visit(keep, static_cast<SaveItem::variant&>(value));
}

SaveList SaveData::get_list(std::string_view name) const {
    const auto found = std::ranges::find(nested_names_, name);
    if (found == nested_names_.end() || map::contains(name)) return {};
    return nested_[found - nested_names_.begin()].get_list();
}

SaveData SaveData::get_data(std::string_view name) const {
    const auto found = std::ranges::find(nested_names_, name);
    if (found == nested_names_.end() || map::contains(name)) return {};
    return nested_[found - nested_names_.begin()].get_data();
}

std::map<std::string, SaveItem> SaveData::items() const {
    std::map<std::string, SaveItem> all;
    for (const auto& [name, value] : *this) {
        all.emplace(name, std::visit([](const auto& plain) { return SaveItem(plain); }, value));
    }
    for (std::size_t index = 0; index < nested_.size(); ++index) {
        all.emplace(nested_names_[index], nested_[index]);
    }
    return all;
}

bool SaveData::operator==(const SaveData& other) const {
    return items() == other.items();
}

bool SaveItem::get_bool(bool fallback) const {
    return saved_item_or(*this, fallback);
}

std::int64_t SaveItem::get_int(std::int64_t fallback) const {
    return saved_item_or(*this, fallback);
}

double SaveItem::get_number(double fallback) const {
    const auto* whole = std::get_if<std::int64_t>(this);
    return whole != nullptr ? static_cast<double>(*whole) : saved_item_or(*this, fallback);
}

std::string SaveItem::get_string(std::string_view fallback) const {
    return saved_item_or(*this, std::string(fallback));
}

SaveList SaveItem::get_list() const {
    return saved_item_or(*this, SaveList());
}

SaveData SaveItem::get_data() const {
    return saved_item_or(*this, SaveData());
}

}  // namespace rastile

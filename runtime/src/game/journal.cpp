#include "game/journal.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/system.hpp"
#include "game/stored_file.hpp"

namespace rastile {

Journal::Journal(const std::filesystem::path& file, const std::string& game, const Replay& replay)
    : file_(system::open_file(file, system::Access::overwrite)), input_(replay.input) {
    // So that each change reaches the system in one piece.
    if (file_) (void)std::setvbuf(file_.get(), nullptr, _IONBF, 0);
    append(replay_opening(game, replay) + "\"input\": {},\n\"events\": [");
    for (const auto& [slot, text] : replay.saves) add_save(slot, text);
}

void Journal::add_tick(const Input& input, const std::string& other_members) {
    const std::int64_t tick = frames_++;
    input_.record(tick, input, true);
    std::string members = input_.changes_json(tick);
    if (!members.empty()) members.insert(0, R"(, "input": )");
    append(event(tick, members + events_.changes(input, true) + other_members));
}

void Journal::add_save(const std::string& slot, const std::string& text) {
    append(event(frames_,
                 fmt::format(R"(, "saves": {{{}: {}}})", json_literal(slot), json_literal(text))));
}

std::string Journal::event(std::int64_t tick, const std::string& members) {
    if (members.empty()) return {};
    return fmt::format("{}\n  {{\"tick\": {}{}}}", std::exchange(has_events_, true) ? "," : "",
                       tick, members);
}

void Journal::append(std::string text) {
    if (!file_) return;
    const std::string ending = fmt::format("\n],\n\"frames\": {}\n}}\n", frames_);
    text += ending;
    const long replaced = std::exchange(ending_length_, static_cast<long>(ending.size()));
    if (std::fseek(file_.get(), -replaced, SEEK_CUR) != 0 ||
        std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size()) {
        file_.reset();
    }
}

}  // namespace rastile

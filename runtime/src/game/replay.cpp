#include "game/replay.hpp"

#include <rastile/runtime/game/random.hpp>
#include <rastile/runtime/game/timers.hpp>

#include <fmt/core.h>

#include <utility>

#include "core/file.hpp"
#include "core/spelling.hpp"
#include "game/stored_file.hpp"

namespace rastile {
namespace {

constexpr StoredFormat replay_format{"replay", 1, "give a file that --record wrote, unchanged"};

// A line of checkpoints is a second's hash, a space, and a mark for each frame.
constexpr std::size_t second_hash_length = 16;
constexpr std::size_t mark_length = 2;
constexpr std::string_view mark_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Joins members or items, one a line.
std::string replay_block(const std::vector<std::string>& lines, char open, char close) {
    std::string text(1, open);
    for (const char* comma = ""; const std::string& line : lines) {
        text.append(std::exchange(comma, ",")).append("\n  ").append(line);
    }
    return text + (lines.empty() ? "" : "\n") + close;
}

}  // namespace

void InputTrack::Channel::record(std::int64_t tick, int value) {
    if (value != (changes.empty() ? 0 : changes.back().value)) changes.push_back({tick, value});
}

int InputTrack::Channel::play(std::int64_t tick) {
    while (played < changes.size() && changes[played].tick <= tick) ++played;
    return played == 0 ? 0 : changes[played - 1].value;
}

InputTrack::InputTrack(const Input& input) {
    for (const Input::State& state : input.states_) channels_.push_back({state.action.name, 255});
    for (int index = 0; index < input.player_count(); ++index) {
        channels_.push_back({fmt::format("@pad{}", index), 1});
        for (const Input::State& state : input.player(index).states_) {
            channels_.push_back({fmt::format("@player{}/{}", index, state.action.name), 255});
        }
    }
    // Coordinates count from 1, so that 0 is a mouse outside the frame.
    channels_.push_back({"@mouse_x", max_coordinate});
    channels_.push_back({"@mouse_y", max_coordinate});
    channels_.push_back({"@control", static_cast<int>(Control::right_trigger)});
}

void InputTrack::record(std::int64_t tick, const Input& input, bool everything) {
    auto channel = channels_.begin();
    for (const Input::State& state : input.states_) (channel++)->record(tick, state.now);
    for (const PlayerInput& player : input.players_) {
        (channel++)->record(tick, player.has_pad_ ? 1 : 0);
        for (const Input::State& state : player.states_) (channel++)->record(tick, state.now);
    }
    if (everything || input.mouse_matters_) {
        channel[0].record(tick, input.mouse_ ? input.mouse_->x + 1 : 0);
        channel[1].record(tick, input.mouse_ ? input.mouse_->y + 1 : 0);
    }
    if (everything || input.control_matters_) {
        channel[2].record(tick, static_cast<int>(input.control_.value_or(Control{})));
    }
}

void InputTrack::play(std::int64_t tick, Input& input) {
    auto channel = channels_.begin();
    for (Input::State& state : input.states_) state.now = (channel++)->play(tick);
    for (PlayerInput& player : input.players_) {
        player.has_pad_ = (channel++)->play(tick) != 0;
        for (Input::State& state : player.states_) state.now = (channel++)->play(tick);
    }
    const Point mouse{channel[0].play(tick) - 1, channel[1].play(tick) - 1};
    const auto control = static_cast<Control>(channel[2].play(tick));
    input.mouse_ = mouse.x >= 0 ? std::optional(mouse) : std::nullopt;
    input.control_ = control != Control{} ? std::optional(control) : std::nullopt;
}

InputTrack::Channel& InputTrack::channel_for(Json member) {
    const auto channel = std::ranges::find(channels_, member.key(), &Channel::name);
    if (channel == channels_.end()) {
        member.fail("wrong-game",
                    "the replay uses the action " + in_quotes(member.key()) +
                        ", which this game does not have",
                    "record it again with this version of the game");
    }
    return *channel;
}

void InputTrack::read_changes(std::int64_t tick, Json values) {
    for (const Json value : values.members()) {
        Channel& channel = channel_for(value);
        const auto later = std::ranges::upper_bound(channel.changes, tick, {}, &Change::tick);
        channel.changes.insert(later, {tick, value.as_int(0, channel.highest)});
    }
}

std::string InputTrack::changes_json(std::int64_t tick) const {
    std::string text;
    for (const Channel& channel : channels_) {
        if (channel.changes.empty() || channel.changes.back().tick != tick) continue;
        text += fmt::format("{}{}: {}", text.empty() ? "{" : ", ", json_literal(channel.name),
                            channel.changes.back().value);
    }
    return text.empty() ? text : text + '}';
}

void InputTrack::read(Json channels) {
    for (const Json pairs : channels.members()) {
        Channel* const channel = &channel_for(pairs);
        const Json::Range numbers = pairs.items();
        if (numbers.size() % 2 != 0) pairs.fail("bad-replay", "a change has no value", "");
        channel->changes.clear();
        std::int64_t tick = 0;
        for (std::size_t index = 0; index < numbers.size(); index += 2) {
            tick += numbers[index].as_int(0);
            channel->changes.push_back({tick, numbers[index + 1].as_int(0, channel->highest)});
        }
    }
}

std::string InputTrack::to_json() const {
    std::vector<std::string> lines;
    for (const Channel& channel : channels_) {
        if (channel.changes.empty()) continue;
        std::string& line = lines.emplace_back(json_literal(channel.name) + ": [");
        for (std::int64_t last = 0; const Change& change : channel.changes) {
            line += fmt::format("{},{},", change.tick - last, change.value);
            last = change.tick;
        }
        line.back() = ']';
    }
    return replay_block(lines, '{', '}');
}

void Checkpoints::add(std::uint64_t hash) {
    if (frames_++ % ticks_per_second == 0) {
        second_ = 0;
        lines_.emplace_back(second_hash_length + 1, ' ');
    }
    second_ = RandomSource(second_ ^ hash).next();
    std::string& line = lines_.back();
    // Clang 14 cannot link `fmt::format_to` against a library that g++ built.
    for (int i = 0; i < 16; ++i) line[15 - i] = "0123456789abcdef"[second_ >> 4 * i & 15];
    line += mark_digits[hash >> 58];
    line += mark_digits[hash >> 52 & 63];
}

void Checkpoints::add_and_check(std::uint64_t hash, const Checkpoints& recorded,
                                const std::string& file) {
    const std::int64_t frame = frames_;
    // Only the second that is under way is needed.
    if (frame % ticks_per_second == 0) lines_.clear();
    add(hash);
    const std::string& line = lines_.back();
    const std::string& wanted = recorded.lines_[frame / ticks_per_second];
    const std::size_t mark = line.size() - mark_length;
    if (line.compare(mark, mark_length, wanted, mark, mark_length) != 0) {
        fail_diverged(file, frame,
                      fmt::format("frame {} is the first that differs from it", frame));
    }
    if (line.size() == wanted.size() && line != wanted) {
        fail_diverged(file, frame,
                      fmt::format("one of the frames {} to {} differs from it",
                                  frame - frame % ticks_per_second, frame));
    }
}

void Checkpoints::read(Json list, std::int64_t frames) {
    if (!list) return;
    for (const Json line : list.items(ceil_div<std::int64_t>(frames, ticks_per_second))) {
        const std::int64_t marks = std::min<std::int64_t>(frames - frames_, ticks_per_second);
        if (line.as_string().size() != second_hash_length + 1 + marks * mark_length) {
            line.fail("bad-replay", "a checkpoint has the wrong length", "");
        }
        lines_.emplace_back(line.as_string());
        frames_ += marks;
    }
}

std::string Checkpoints::to_json() const {
    std::vector<std::string> lines(lines_.size());
    std::ranges::transform(lines_, lines.begin(), json_literal);
    return replay_block(lines, '[', ']');
}

Replay load_replay(const std::filesystem::path& file, const std::string& game, const Input& input) {
    Replay replay{InputTrack(input)};
    replay_format.parse(read_file(file), file.string(), game, [&](Json root) {
        root.allow_keys({"$schema", "format", "version", "game", "seed", "frames", "saves", "input",
                         "checkpoints", "window", "events"});
        replay.seed = static_cast<std::uint32_t>(root["seed"].as_int64(0, UINT32_MAX));
        replay.frames = root["frames"].as_int(0);
        const auto read_saves = [&](Json saves) {
            for (const Json save : saves.members()) {
                replay.saves[std::string(save.key())] = save.as_string();
            }
        };
        read_saves(root["saves"]);
        replay.input.read(root["input"].require(JsonKind::object));
        replay.checkpoints.read(root["checkpoints"], replay.frames);
        replay.window = read_window_mode(root["window"]);
        for (const Json event : root["events"].items()) {
            event.allow_keys({"tick", "pressed", "typed", "composition", "wheel", "touches",
                              "focused", "close", "key_names", "window", "input", "saves"});
            const int tick = event["tick"].as_int(0);
            replay.events.read(tick, event);
            replay.input.read_changes(tick, event["input"]);
            read_saves(event["saves"]);
        }
    });
    return replay;
}

void save_replay(const std::filesystem::path& file, const std::string& game, const Replay& replay) {
    std::vector<std::string> saves;
    saves.reserve(replay.saves.size());
    for (const auto& [slot, text] : replay.saves) {
        saves.push_back(json_literal(slot) + ": " + json_literal(text));
    }
    const std::vector<std::string>& events = replay.recorded_events;
    write_file(
        file,
        fmt::format("{}\"frames\": {},\n\"saves\": {},\n\"input\": {},\n{}"
                    "\"checkpoints\": {}\n}}\n",
                    replay_opening(game, replay), replay.frames, replay_block(saves, '{', '}'),
                    replay.input.to_json(),
                    events.empty() ? "" : "\"events\": " + replay_block(events, '[', ']') + ",\n",
                    replay.checkpoints.to_json()));
}

std::string replay_opening(const std::string& game, const Replay& replay) {
    std::string text = fmt::format("{}\"seed\": {},\n", replay_format.header(game), replay.seed);
    if (replay.window != WindowMode{})
        text += "\"window\": " + window_mode_json(replay.window) + ",\n";
    return text;
}

void fail_diverged(const std::string& file, std::int64_t frame, const std::string& how) {
    throw Error(
        "replay-diverged", "the game does not follow the recording: " + how,
        fmt::format(
            "see it with --ignore-checkpoints --frames {} --screenshot out.png; if the change "
            "to the game or its files is intended, add --record with the same file to renew the "
            "hashes",
            frame + 1),
        {file});
}

}  // namespace rastile

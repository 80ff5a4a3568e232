#include <rastile/runtime/game/game.hpp>
#include <rastile/runtime/game/level.hpp>

#include <fmt/core.h>

#include "core/file.hpp"
#include "core/spelling.hpp"
#include "core/system.hpp"
#include "game/run_log.hpp"
#include "game/stage_stack.hpp"
#include "game/stored_file.hpp"

namespace rastile {
namespace {

std::filesystem::path assets_folder(const GameOptions& options) {
    if (!is_plain_name(options.name)) {
        throw Error("bad-argument", "a game cannot be named " + in_quotes(options.name),
                    "use ASCII letters, digits, - and _; the title can be anything");
    }
    if (!options.assets.empty()) return options.assets;
    const std::filesystem::path beside = system::program_folder() / (options.name + ".assets");
    std::error_code none;
    // In a development build it is a text file that names the source folder, so that edits show.
    if (is_regular_file(beside, none)) {
        const std::string text = read_file(beside);
        const std::string_view line = std::string_view(text).substr(0, text.find_first_of("\r\n"));
        return beside.parent_path() / std::u8string(line.begin(), line.end());
    }
    // If it is a link, a map can then reach files above the folder, and errors name the real file.
    return canonical(beside, none);
}

}  // namespace

struct Game::State {
    State(const GameOptions& options, const RunOptions& run, Game& game)
        : renderer(run.render), log(options.name, run, game.input, game.window) {}

    Renderer renderer;
    RunLog log;
    Size size;
    Image blank;  ///< The frame, until the first is drawn.
    FrameStats stats;
    bool ended = false;
    bool stepping = false;
    Diagnostics level_problems;
    StageStack stages;
};

Game::Game(const GameOptions& options, const RunOptions& run)
    : input(options.actions, options.dead_zone, options.players),
      assets(assets_folder(options)),
      saves(options.name, options.save_version, run.replay.empty() ? run.saves : ""),
      random(0),
      window{{run.window.fullscreen, run.window.scale, run.window.crt || options.crt},
             options.title.empty() ? options.name : options.title},
      state_(std::make_unique<State>(options, run, *this)) {
    resize(options.size);
    state_->blank = Image(options.size, premultiply(black));
    random = RandomSource(state_->log.seed());
    if (const auto& replay = state_->log.replay()) saves.texts_ = replay->saves;
    saves.on_found_ = [this](const std::string& slot, const std::string& text) {
        state_->log.note_save(slot, text);
    };
}

Game::~Game() {
    // A stage's destructor may still use the game.
    state_->stages.clear();
}

void Game::change(std::size_t removed, Fade fade,
                  const std::function<std::unique_ptr<Stage>()>& make) {
    // What the new stage's constructor asks for comes after it.
    const std::size_t place = state_->stages.waiting();
    state_->stages.request(place, removed, make ? make() : nullptr, fade);
}

void Game::quit() noexcept {
    state_->ended = true;
}

Stage* Game::top_stage() const noexcept {
    return state_->stages.top();
}

Size Game::size() const noexcept {
    return state_->size;
}

void Game::resize(Size size) {
    constexpr int longest = 16384;
    if (size.empty() || size.width > longest || size.height > longest) {
        throw Error("bad-argument",
                    fmt::format("a game cannot be {} x {} pixels", size.width, size.height),
                    fmt::format("keep each side from 1 to {}", longest));
    }
    state_->size = size;
    state_->stages.forget_backdrops();
}

std::int64_t Game::ticks() const noexcept {
    return state_->log.frames();
}

bool Game::step() {
    if (state_->stepping) {
        throw Error("nested-step", "Game::step was called from inside a tick",
                    "return from update, which the game calls again in each tick; to move actors, "
                    "call the stage's world.step");
    }
    struct Stepping {
        bool& flag;
        ~Stepping() { flag = false; }
    };
    const Stepping stepping{state_->stepping = true};
    return run_tick();
}

bool Game::run_tick() {
    State& state = *state_;
    if (state.log.over()) return false;
    Scene* scene = nullptr;
    if (!state.ended) {
        input.sample();
        state.log.begin_frame();
        try {
            scene = state.stages.tick(state.size);
            if (scene != nullptr) {
                // In every tick, since the stage may have put back a picture that it kept.
                assets.renew(*scene);
                state.stats = state.renderer.draw(*scene, state.size);
            }
        } catch (...) {
            state.log.end_failed_frame();
            throw;
        }
    }
    if (scene == nullptr) {
        state.ended = true;
        state.log.check_ending();
        return false;
    }
    state.blank = {};
    state.log.end_frame(frame(), !repainted().empty(), state.stats);
    return true;
}

void Game::finish() {
    state_->log.finish(frame());
}

ConstImageView Game::frame() const noexcept {
    return state_->blank.size().empty() ? state_->renderer.frame() : state_->blank;
}

const FrameStats& Game::stats() const noexcept {
    return state_->stats;
}

std::span<const Rect> Game::repainted() const noexcept {
    return state_->renderer.repainted();
}

FrameChanges Game::changes() const noexcept {
    return state_->renderer.changes();
}

Diagnostics Game::reload() {
    Diagnostics& refused = state_->level_problems;
    if (assets.reload()) {
        refused.clear();
        for (Stage* stage : state_->stages.all()) {
            for (Level* level : stage->levels_) attempt(refused, [&] { level->refresh(); });
            assets.renew(stage->shown());
            attempt(refused, [&] { stage->reloaded(); });
        }
        state_->stages.forget_backdrops();
    }
    Diagnostics problems = assets.problems();
    problems.insert(problems.end(), refused.begin(), refused.end());
    return problems;
}

}  // namespace rastile

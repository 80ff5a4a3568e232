#include <rastile/runtime/film.hpp>

#include <utility>

#include "core/json.hpp"
#include "stages.hpp"

namespace rastile::run {
namespace {

/// Plays a scene file over and over. The arrow keys move its first camera off its course.
class FilmViewer final : public Stage {
public:
    FilmViewer(Game& owner, std::filesystem::path file) : Stage(owner), file_(std::move(file)) {
        reloaded();
    }

    Scene& shown() override { return film_->scene(); }

    void reloaded() override {
        const auto read = [options = game.assets.load_options](const auto& path, auto& others) {
            auto film = std::make_shared<Film>(load_film(path, options));
            others.assign(film->dependencies().begin(), film->dependencies().end());
            return film;
        };
        const int frame = film_ ? film_->frame() : 0;
        take(*game.assets.load<std::shared_ptr<Film>>(file_, read));
        while (film_->frame() < frame && film_->advance()) continue;
        on_course_ = camera();
    }

    void update() override {
        camera() = on_course_;
        // A short film waits out its second, so as not to be read from disk all the time.
        const bool ended = lap_ticks_++ > 0 && !film_->advance();
        if (ended && film_->frames() > 1 && lap_ticks_ > ticks_per_second) rewind();
        on_course_ = camera();
        offset_ = game.input.pressed("home") ? Vec2{} : offset_ + scrolling(game.input);
        camera() += offset_;
    }

private:
    void take(std::shared_ptr<Film> film) {
        game.resize(film->size());
        film_ = std::move(film);
        rewinds_ = true;
    }

    /// A film edits its maps, so it starts over from its files. While they are broken it rests on
    /// its last frame, and the reloading tells why.
    void rewind() {
        lap_ticks_ = 1;
        Diagnostics problems;
        rewinds_ = rewinds_ && attempt(problems, [&] {
                       take(std::make_shared<Film>(load_film(file_, game.assets.load_options)));
                   });
    }

    Vec2& camera() {
        const CameraId id = film_->first_camera();
        return id ? film_->scene().edit(id).position : no_camera_;
    }

    std::filesystem::path file_;
    std::shared_ptr<Film> film_;
    std::int64_t lap_ticks_ = 0;
    bool rewinds_ = true;
    Vec2 on_course_;
    Vec2 offset_;
    Vec2 no_camera_;
};

}  // namespace

void view_film(Game& game, const std::filesystem::path& file) {
    game.push<FilmViewer>({}, file);
}

}  // namespace rastile::run

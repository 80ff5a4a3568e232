#include "ldtk/uids.hpp"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "core/spelling.hpp"

namespace rastile::ldtk {
namespace {

class UidRegister {
public:
    explicit UidRegister(Reading& reading) : reading_(reading) {}

    /// LDtk looks a uid up among things of one kind.
    void add(Json list, std::string_view kind, bool reports = true) {
        for (const Json item : list.items()) {
            if (!item.is(JsonKind::object) || !item["uid"].is(JsonKind::number)) continue;
            const int uid = item["uid"].as_int();
            highest = std::max(highest, uid);
            const auto [first, is_new] = owners_.try_emplace({kind, uid}, item);
            if (is_new || !reports) continue;
            reading_.error("duplicate-id", at(item["uid"]),
                           fmt::format("the {} {}has the uid {}, as does the one {}on line {}",
                                       kind, name_of(item), uid, name_of(first->second),
                                       first->second["uid"].line()),
                           "give one of them a free uid, here and wherever it is referred to");
        }
    }

    int highest = -1;

private:
    static std::string name_of(Json item) {
        return item["identifier"] ? in_quotes(item["identifier"].as_string()) + ' ' : "";
    }

    Reading& reading_;
    std::map<std::pair<std::string_view, int>, Json> owners_;
};

}  // namespace

void check_uids(Json project, Reading& reading) {
    UidRegister uids(reading);
    const Json defs = project["defs"];
    uids.add(defs["layers"], "layer");
    for (const Json layer : defs["layers"].items()) {
        uids.add(layer["autoRuleGroups"], "rule group");
        for (const Json group : layer["autoRuleGroups"].items()) uids.add(group["rules"], "rule");
    }
    uids.add(defs["entities"], "entity");
    for (const Json entity : defs["entities"].items()) uids.add(entity["fieldDefs"], "field");
    uids.add(defs["levelFields"], "field");
    uids.add(defs["enums"], "enum");
    uids.add(defs["externalEnums"], "enum");
    // Loading refuses two tilesets of one uid.
    uids.add(defs["tilesets"], "tileset", false);
    uids.add(project["levels"], "level");
    for (const Json world : project["worlds"].items()) uids.add(world["levels"], "level");

    const Json next = project["nextUid"];
    if (!next || next.as_int() > uids.highest) return;
    reading.warning(
        "stale-next-id", at(next),
        fmt::format(R"("nextUid" is {}, but the uid {} is in use)", next.as_int(), uids.highest),
        fmt::format("set it to {}, or LDtk will give out a uid twice",
                    std::int64_t{uids.highest} + 1));
}

}  // namespace rastile::ldtk

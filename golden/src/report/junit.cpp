#include <pugixml.hpp>

#include <sstream>

#include "core/spelling.hpp"
#include "report/folder.hpp"

namespace rastile::golden {

std::string report_junit(const Report& report) {
    pugi::xml_document document;
    pugi::xml_node all = document.append_child("testsuites");
    pugi::xml_node suite = all.append_child("testsuite");
    for (pugi::xml_node node : {all, suite}) {
        node.append_attribute("name") = "golden";
        node.append_attribute("tests") = static_cast<int>(report.results.size());
        node.append_attribute("failures") = report.failures();
        node.append_attribute("errors") = 0;
    }
    for (const Result& result : report.results) {
        pugi::xml_node test = suite.append_child("testcase");
        test.append_attribute("classname") = "golden";
        test.append_attribute("name") = printable(result.name).c_str();
        test.append_attribute("file") = printable(result.input).c_str();
        if (result.passed()) continue;
        pugi::xml_node failure = test.append_child("failure");
        failure.append_attribute("type") = std::string(to_string(result.status)).c_str();
        failure.append_attribute("message") = printable(result.summary).c_str();
        failure.text() = to_text(result).c_str();
    }
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

}  // namespace rastile::golden

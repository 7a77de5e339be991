#include "scene/Formula.h"

#include "base/Text.h"

#include <muParser.h>
#include <numbers>

namespace tilth {

struct Formula::Parsers {
    std::array<double, 7> variables{};
    std::array<mu::Parser, 3> axes;
};

namespace {

/// muParser would also assign, list several results, and draw random numbers.
Result<> checkArithmetic(std::string_view part, size_t start) {
    int depth = 0;
    for (size_t at = 0; at < part.size(); ++at) {
        depth += int(part[at] == '(') - int(part[at] == ')');
        const bool compares =
            (at > 0 && std::string_view("<>=!").find(part[at - 1]) != std::string_view::npos) ||
            part.substr(at).starts_with("==");
        if (part[at] == '=' && !compares)
            return fail("column {}: a formula assigns nothing; == compares", start + at + 1);
        if (part[at] == ',' && depth == 0)
            return fail("column {}: decimals take a point, and the three parts a semicolon between",
                        start + at + 1);
        if (part.substr(at).starts_with("rnd"))
            return fail("column {}: there are no random numbers, since runs must repeat", start + at + 1);
    }
    return {};
}

} // namespace

Result<Formula> Formula::parse(std::string_view text) {
    if (const auto parts = std::ranges::count(text, ';') + 1; parts != 3)
        return fail("column {}: it has {}, and needs three with ; between, such as -x; 0; sin(t)",
                    (parts < 3 ? text.size() : text.rfind(';')) + 1, counted(parts, "part"));
    Formula formula;
    formula.parsers_ = std::make_shared<Parsers>();
    for (size_t start = 0; mu::Parser & parser : formula.parsers_->axes) {
        const std::string_view part = text.substr(start, text.find(';', start) - start);
        TILTH_CHECK(checkArithmetic(part, start));
        try {
            for (size_t index = 0; const char* name : {"x", "y", "z", "vx", "vy", "vz", "t"})
                parser.DefineVar(name, &formula.parsers_->variables[index++]);
            parser.DefineConst("pi", std::numbers::pi);
            parser.SetExpr(std::string(part));
            parser.Eval();
        } catch (const mu::Parser::exception_type& error) {
            const size_t column = start + std::min<size_t>(std::max(error.GetPos(), 0), part.size()) + 1;
            if (error.GetCode() == mu::ecUNASSIGNABLE_TOKEN)
                return fail("column {}: '{:.20}' is no function, and none of x y z vx vy vz t pi", column,
                            asPlainText(trim(error.GetToken())));
            const std::string cause = lowerCase(error.GetMsg());
            return fail(
                "column {}: {}", column,
                asPlainText(cause.substr(0, std::min(cause.find(" at position"), cause.find(" found at")))));
        }
        start += part.size() + 1;
    }
    return formula;
}

glm::dvec3 Formula::at(const std::array<double, 7>& variables) const {
    parsers_->variables = variables;
    return {parsers_->axes[0].Eval(), parsers_->axes[1].Eval(), parsers_->axes[2].Eval()};
}

} // namespace tilth

#pragma once

#include "io/table/Dialects.h"
#include "io/table/Headings.h"

#include <memory>

namespace tilth {

/// What the user says of one role: ROLE=HEADING or ROLE=HEADING:UNIT. With no heading, no column has that
/// role.
struct ColumnChoice {
    const ColumnRole* role = nullptr;
    std::string column; ///< With any unit, since a heading may hold a colon too.

    static Result<ColumnChoice> parse(std::string_view text);
    std::string text() const { return fmt::format("{}={}", role->name, column); }
};

/// What was understood of one column.
struct Column {
    std::string heading;              ///< No two are the same.
    const ColumnRole* role = nullptr; ///< Null if it is not used.
    Unit unit;
    enum class Basis { Assumed, Stated, Chosen } basis = Basis::Assumed; ///< Of the unit.
    bool isChosen = false;                                               ///< By the user, for its role.
    bool isAside = false;                                                ///< See Meaning.
    std::string example;
    std::vector<float> preview;  ///< Some hundreds of its numbers, as they are written.
    std::optional<double> depth; ///< In metres, if all its readings are at one.
};

struct TableReading {
    std::string file;
    std::string_view source; ///< The dialect's name.
    std::vector<Column> columns;
};

/// What the user says of the tables that one command reads. Copies share `readings`, to which each table is
/// added, even if it is then refused.
struct TableOptions {
    std::vector<ColumnChoice> choices;
    DateOrder order = DateOrder::Unknown;
    bool isForSeveral = false; ///< A choice whose heading a table lacks may be meant for another.
    std::shared_ptr<std::vector<TableReading>> readings = std::make_shared<std::vector<TableReading>>();
    std::vector<double> depths; ///< Metres, of each quantity's columns from left to right.
    bool keepsDepths = false; ///< Its reader takes several columns of one quantity, and the table in pieces.

    /// Keeps the choices in the user's folder, for later tables with the same headings as those that were
    /// read.
    Result<> save() const;
    /// Fails if a choice fitted none of them.
    Result<> checkAllUsed() const;
};

/// A table with a role and a unit for each column: from the user's choices, or else saved ones, its source's
/// dialect, or its headings.
class TableColumns {
public:
    static Result<TableColumns> read(const Path& file, TableKind kind, const TableOptions& options,
                                     Warnings& warnings);
    static Result<TableColumns> of(Table table, TableKind kind, const TableOptions& options,
                                   Warnings& warnings);

    /// The same columns over other rows. Any thread may ask.
    Result<TableColumns> piece(int index, DateOrder order) const;

    const Table& table() const { return table_; }
    const Dialect& dialect() const { return *dialect_; }
    const TableOptions& options() const { return options_; }
    std::vector<Column>& all() const { return (*options_.readings)[number_].columns; }
    Column& operator[](int column) const { return all()[column]; }
    std::optional<int> find(std::string_view role) const;
    /// Leaves the columns of these roles, with spaces between, unused.
    void drop(std::string_view roles) const;

    /// Gives a column this role, and finds its unit.
    Result<> give(int column, std::string_view role) const;

    /// As it is written. NaN if it is missing, or a code for that such as -999.
    Result<double> number(size_t row, int column) const;
    /// In degrees, from any way of writing them.
    Result<double> degrees(size_t row, int column) const;
    /// What the user could give to settle its unit, such as "--column 'rain=PRCP:in'".
    std::string flagFor(int column, std::string_view unit) const;
    std::string listOfHeadings() const;

private:
    Result<> assign(TableKind kind, const std::vector<ColumnChoice>& choices);
    Result<> choose(const ColumnChoice& choice);
    Result<> findUnit(int index, std::string_view ofDialect) const;

    Table table_;
    const Dialect* dialect_ = nullptr;
    TableOptions options_;
    size_t number_ = 0; // Among the readings.
};

} // namespace tilth

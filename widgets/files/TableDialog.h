#pragma once

#include "importers/FileKinds.h"
#include "io/table/Columns.h"
#include "session/BackgroundTask.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QTableWidget;

namespace tilth {

class LineChart;
class Session;

/// Shows what Tilth understands of a table, column by column, and lets the user say otherwise. The preview is
/// the real reading, run again whenever an answer changes.
class TableDialog : public QDialog {
    Q_OBJECT
public:
    /// `kind` is what it offers first.
    TableDialog(Session& session, const QString& file, FileKind kind, QWidget* window);

    FileKind kind() const;
    TableOptions options() const;
    void accept() override;

private:
    struct Preview {
        TableReading reading;
        Result<std::string> outcome = std::string();
        Warnings warnings;
        FileKind kind = FileKind::Weather;
    };

    void read(FileKind as);
    void present(const Preview& preview);
    void fillRow(int row);
    void choose(int row, const ColumnRole* role, const QString& unit);
    void plot();

    Session& session_;
    Path file_;
    QComboBox* kind_;
    QComboBox* order_;
    QLineEdit* depths_;
    QTableWidget* rows_;
    LineChart* chart_;
    QLabel* message_;
    QCheckBox* remembers_;
    QPushButton* use_ = nullptr;
    std::vector<ColumnChoice> choices_;
    TableReading reading_;
    BackgroundTask task_;
};

} // namespace tilth

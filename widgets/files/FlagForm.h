#pragma once

#include "commands/Arguments.h"

#include <QWidget>

class QComboBox;
class QFormLayout;

namespace tilth {

/// Rows that each stand for one flag of a command, so that a dialog asks what the command line would, and its
/// answers are read by the same code. A hidden or blank row gives no flag. Fields are named after their
/// flags.
class FlagForm : public QWidget {
    Q_OBJECT
public:
    struct Choice {
        QString label;
        QString value;
    };

    FlagForm();

    void addHeading(const QString& text);
    void addText(const QString& flag, const QString& label, const QString& help);
    void addChoice(const QString& flag, const QString& label, const QList<Choice>& choices);
    void addSwitch(const QString& flag, const QString& label);
    void addFile(const QString& flag, const QString& label, const QString& filter, const QString& folder);
    void addWide(QWidget* widget);

    QString value(const QString& flag) const;
    void setValue(const QString& flag, const QString& value);
    /// Keeps the present choice if it is among the new ones. It sends no signal.
    void setChoices(const QString& flag, const QList<Choice>& choices);
    /// Shows what is taken for a row that was left blank.
    void setAssumed(const QString& flag, const QString& text);
    void setRowVisible(const QString& flag, bool visible);

    Arguments arguments() const;
    /// A command's message, with the labels of rows in place of their flags.
    QString explain(const std::string& message) const;

signals:
    void changed(const QString& flag);

private:
    struct Row {
        QString label;
        QWidget* field;
        QWidget* holder;
    };
    void addRow(const QString& flag, const QString& label, QWidget* field, QWidget* holder);

    QFormLayout* layout_;
    std::map<QString, Row> rows_;
};

} // namespace tilth

#pragma once

#include <QDialog>

class QComboBox;
class QLineEdit;

namespace tilth {

class Session;

/// Asks for an engine and a folder, sends the scene there, and has it remember them.
class SendDialog : public QDialog {
    Q_OBJECT
public:
    /// Its folders are offered as `stem`-ENGINE.
    SendDialog(Session& session, const QString& stem, QWidget* parent);

    /// To all the scene's targets. False if it has none.
    static bool sendAgain(Session& session);

private:
    Session& session_;
    QComboBox* engine_;
    QLineEdit* folder_;
};

} // namespace tilth

#include "scene/ConsolePanel.h"

#include "base/Text.h"
#include "commands/Console.h"
#include "common/Strings.h"

#include <QFontDatabase>
#include <QKeyEvent>
#include <QScrollBar>
#include <QSettings>
#include <QTextCharFormat>
#include <QTextCursor>
#include <QVBoxLayout>

#include <algorithm>

namespace tilth {

ConsolePanel::ConsolePanel(Session& session)
    : session_(session),
      log_(new QPlainTextEdit),
      line_(new QLineEdit),
      history_(QSettings().value("consoleHistory").toStringList()),
      recalled_(history_.size()) {
    setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    log_->setReadOnly(true);
    log_->setMaximumBlockCount(5000);
    log_->setMinimumHeight(30);
    log_->setAccessibleName(tr("Console output"));
    log_->setPlaceholderText(tr("The commands of tilth work here, without SCENE. Try help, or:\nadd entity "
                                "--name tree --set model=oak"));
    line_->setObjectName("console");
    line_->setAccessibleName(tr("Console"));
    line_->setPlaceholderText(tr("Type a command; Tab completes it"));
    line_->installEventFilter(this);
    setFocusProxy(line_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(2);
    column->addWidget(log_);
    column->addWidget(line_);
    connect(&session, &Session::notice, this, [this](const QString& text, bool isProblem) {
        if (isProblem)
            print(text, true);
    });
    connect(line_, &QLineEdit::returnPressed, this, &ConsolePanel::run);
}

void ConsolePanel::print(const QString& text, bool isProblem) {
    if (text.isEmpty())
        return;
    QTextCharFormat format;
    if (isProblem)
        format.setForeground(QColor(0xe0605a));
    log_->moveCursor(QTextCursor::End);
    log_->setCurrentCharFormat(format);
    log_->appendPlainText(text.trimmed());
    log_->verticalScrollBar()->setValue(log_->verticalScrollBar()->maximum());
}

void ConsolePanel::run() {
    const QString text = line_->text().trimmed();
    if (text.isEmpty())
        return;
    if (session_.job().isRunning() && text != "undo") {
        print(tr("Still working. Wait, or cancel in the status bar."), true);
        return;
    }
    line_->clear();
    history_.removeAll(text);
    history_ = history_.last(std::min<qsizetype>(history_.size(), 199)) << text;
    recalled_ = history_.size();
    QSettings().setValue("consoleHistory", history_);
    print("> " + text);

    if (text == "undo")
        session_.undo();
    else if (text == "redo")
        session_.redo();
    else if (text == "clear")
        log_->clear();
    else
        session_.startJob(text, [this, text](const Query& query, const Session::Show&) {
            Warnings warnings;
            const Result<Outcome> outcome = runInConsole(query, text.toStdString(), warnings);
            return [this, text, outcome, warnings, start = query.project] {
                for (const std::string& warning : warnings)
                    print(tr("warning: %1").arg(toQString(warning)), true);
                print(toQString(outcome ? outcome->summary : outcome.error().message), !outcome);
                if (outcome && outcome->project)
                    session_.editSince(start, text.left(40), *outcome->project);
            };
        });
}

void ConsolePanel::complete() {
    const std::vector<std::string> lines = completeLine(session_.project(), line_->text().toStdString());
    if (lines.empty())
        return;
    std::string common(lines.front().begin(), std::ranges::mismatch(lines.front(), lines.back()).in1);
    while (!isPlainText(common))
        common.pop_back(); // It may end within a letter.
    if (lines.size() == 1 && !common.ends_with('.') && !common.ends_with('='))
        common += ' ';
    line_->setText(toQString(common));
    QStringList offers;
    for (const std::string& line : lines)
        offers << toQString(line).mid(line_->text().lastIndexOf(' ') + 1);
    if (offers.size() > 1)
        print(offers.join("  "));
}

void ConsolePanel::recall(int step) {
    recalled_ = std::clamp<qsizetype>(recalled_ + step, 0, history_.size());
    line_->setText(history_.value(recalled_));
}

bool ConsolePanel::eventFilter(QObject*, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Tab && !line_->text().isEmpty())
        complete();
    else if (key == Qt::Key_Up || key == Qt::Key_Down)
        recall(key == Qt::Key_Up ? -1 : 1);
    else
        return false;
    return true;
}

} // namespace tilth

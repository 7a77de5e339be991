#include "files/SendDialog.h"

#include "common/Strings.h"
#include "common/Theme.h"
#include "exporters/bundle/Bundle.h"
#include "session/Session.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace tilth {

namespace {

void sendTo(Session& session, const std::vector<Target>& targets, bool isNew) {
    session.startJob(SendDialog::tr("Send to an engine"), [&session, targets, isNew](const Query& query,
                                                                                     const Session::Show&) {
        QStringList lines;
        bool hasNotes = false;
        bool isSent = false;
        const auto count = double(targets.size());
        for (int done = 0; const Target& target : targets) {
            const Result<BundleReport> report =
                sendBundle(query.part(done / count, (done + 1) / count), target);
            const Destination& destination = Destination::of(target.engine);
            ++done;
            isSent = bool(report);
            hasNotes = hasNotes || !report || !report->warnings.empty();
            if (!report) {
                lines << toQString(report.error().message);
                continue;
            }
            lines << SendDialog::tr("Sent to %1 in %2: %3 of %4 files changed.")
                         .arg(toQString(destination.label), toQString(target.folder),
                              QString::number(report->written.size()), QString::number(report->files.size()));
            for (const std::string& warning : report->warnings)
                lines << SendDialog::tr("Note: %1").arg(toQString(warning));
        }
        return [=, &session] {
            if (isNew && isSent)
                session.edit(SendDialog::tr("Remember a target"),
                             [&](const Project& project) { return withTarget(project, targets.front()); });
            emit session.notice(lines.join('\n'), hasNotes);
        };
    });
}

} // namespace

SendDialog::SendDialog(Session& session, const QString& stem, QWidget* parent)
    : QDialog(parent), session_(session), engine_(new QComboBox), folder_(new QLineEdit) {
    setWindowTitle(tr("Send to an engine"));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(480);
    for (int engine = 0; engine < std::ssize(Target::kind().find("for")->choices); ++engine)
        engine_->addItem(toQString(Destination::of(Target::Engine(engine)).label));
    connect(folder_->addAction(themedIcon("open"), QLineEdit::TrailingPosition), &QAction::triggered, this,
            [this] {
                if (const QString chosen = QFileDialog::getExistingDirectory(
                        this, tr("Choose a folder"), QFileInfo(folder_->text()).path());
                    !chosen.isEmpty())
                    folder_->setText(chosen);
            });
    auto* advice = makeTextLabel();
    advice->setMinimumHeight(5 * fontMetrics().lineSpacing());
    advice->setAlignment(Qt::AlignTop);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* go = buttons->addButton(tr("&Send"), QDialogButtonBox::AcceptRole);
    auto* form = new QFormLayout(this);
    form->addRow(tr("&Engine"), engine_);
    form->addRow(tr("&Folder"), folder_);
    form->addRow(advice);
    form->addRow(buttons);

    const std::vector<Target> known = session.project().every<Target>();
    const auto suggest = [=, this] {
        const Target target{Target::Engine(engine_->currentIndex())};
        const auto same = std::ranges::find(known, target.engine, &Target::engine);
        if (!folder_->isModified())
            folder_->setText(same != known.end() ? toQString(same->folder)
                                                 : stem + '-' + toQString(target.engineName()));
        advice->setText(translated(Destination::of(target.engine).nextStep) + "\n\n" +
                        tr("The scene remembers the folder, and Ctrl+B sends what has changed since."));
    };
    engine_->setCurrentIndex(known.empty() ? 0 : int(known.back().engine));
    suggest();
    connect(engine_, &QComboBox::currentIndexChanged, this, suggest);
    connect(folder_, &QLineEdit::textChanged, go,
            [go](const QString& text) { go->setEnabled(!text.trimmed().isEmpty()); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this, stem] {
        const QString folder = QFileInfo(stem).dir().absoluteFilePath(folder_->text().trimmed());
        sendTo(session_, {{Target::Engine(engine_->currentIndex()), toPath(folder)}}, true);
        accept();
    });
}

bool SendDialog::sendAgain(Session& session) {
    const std::vector<Target> targets = session.history().committed().every<Target>();
    if (!targets.empty())
        sendTo(session, targets, false);
    return !targets.empty();
}

} // namespace tilth

#include "files/PictureDialog.h"

#include "common/Strings.h"
#include "io/OutputSet.h"
#include "io/RasterWriter.h"
#include "session/Session.h"
#include "viewport/Viewport.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QProgressDialog>
#include <QSpinBox>

namespace tilth {

PictureDialog::PictureDialog(Session& session, Viewport& viewport, const QString& suggestedFile,
                             QWidget* parent)
    : QDialog(parent), session_(session), viewport_(viewport) {
    setWindowTitle(tr("Save a picture"));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(280);
    auto* form = new QFormLayout(this);
    const auto addSide = [&](const QString& label, int pixels) {
        auto* box = new QSpinBox;
        box->setRange(1, Renderer::largestPicture);
        box->setValue(pixels);
        box->setSuffix(tr(" pixels"));
        form->addRow(label, box);
        return box;
    };
    constexpr int usualHeight = 1080;
    const QSpinBox* width = addSide(tr("&Width"), usualHeight * viewport.width() / viewport.height());
    const QSpinBox* height = addSide(tr("&Height"), usualHeight);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [=, this] {
        QFileDialog chooser(this, windowTitle(), suggestedFile, tr("PNG (*.png)"));
        chooser.setAcceptMode(QFileDialog::AcceptSave);
        chooser.setDefaultSuffix("png");
        if (chooser.exec() == Accepted)
            save(chooser.selectedFiles().front(), {width->value(), height->value()});
    });
}

void PictureDialog::save(const QString& file, QSize size) {
    const Result<> saved = [&]() -> Result<> {
        if (extensionOf(toPath(file)) != ".png")
            return fail("{}: pictures are written as .png", toPath(file).string());
        QProgressDialog progress(tr("Drawing the picture…"), tr("Cancel"), 0, 100, this);
        progress.setWindowModality(Qt::ApplicationModal);
        progress.setMinimumDuration(0);
        TILTH_TRY(const Image image, viewport_.picture({size.width(), size.height()}, [&](double done) {
            progress.setValue(int(100 * done));
            return !progress.wasCanceled();
        }));
        OutputSet output;
        TILTH_CHECK(
            output.addWith(toPath(file), [&](const Path& path) { return writePng(path, image, {}); }));
        TILTH_CHECK(output.commit());
        return {};
    }();
    if (saved || !saved.error().cancelled)
        emit session_.notice(saved ? tr("Saved %1").arg(file) : toQString(saved.error().message), !saved);
    accept();
}

} // namespace tilth

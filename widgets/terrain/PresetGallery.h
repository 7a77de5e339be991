#pragma once

#include <QListWidget>
#include <QProcess>
#include <QShowEvent>
#include <QTemporaryDir>

namespace tilth {

/// The presets as pictures. `tilth render` draws each once, in the background, when the gallery is first
/// seen.
class PresetGallery : public QListWidget {
    Q_OBJECT
public:
    PresetGallery();
    ~PresetGallery() override;

signals:
    void chosen(const QString& preset);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void drawNext();

    QProcess painter_;
    QTemporaryDir work_;
    int next_ = 0;
};

} // namespace tilth

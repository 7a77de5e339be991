#pragma once

#include <QListWidget>

namespace tilth {

class LiveResults;
class Session;

/// Swatches of the scene's ground materials, and then of the built-in ones that it lacks. A click selects
/// one, and adds it if need be.
class MaterialPalette : public QListWidget {
    Q_OBJECT

public:
    MaterialPalette(Session& session, LiveResults& results);

signals:
    /// It is selected, and ready to be painted.
    void picked();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void pick(const QListWidgetItem& entry);

    Session& session_;
    LiveResults& results_;
    std::uint64_t shown_ = 0; // A digest of the swatches.
};

} // namespace tilth

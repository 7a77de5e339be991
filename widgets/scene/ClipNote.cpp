#include "scene/ClipNote.h"

#include "common/Strings.h"
#include "common/Theme.h"

#include <QLabel>
#include <QVBoxLayout>

namespace tilth {

ClipNote::ClipNote(Session& session, LiveResults& results) {
    QLabel* label = makeTextLabel();
    label->setContentsMargins(0, 0, 0, 8);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(label);
    const auto refresh = [=, &session, &results] {
        constexpr int most = 24;
        const Stage* stage = results.latest().stage.get();
        const Cast* cast = stage && session.selected() ? stage->castOf(session.selected()->id) : nullptr;
        QStringList clips;
        for (int index = 0; cast && index < std::min(int(cast->clips().size()), most); ++index)
            clips << QString("%1\u00a0%2").arg(index).arg(toQString(cast->clips()[index].name).left(20));
        label->setText(tr("Clips: %1").arg(clips.join(", ")));
        label->setVisible(!clips.isEmpty());
    };
    connect(&session, &Session::selectionChanged, this, refresh);
    connect(&results, &LiveResults::changed, this, refresh);
}

} // namespace tilth

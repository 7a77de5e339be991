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
        const SceneInstances* instances = results.latest().instances.get();
        const ResolvedEntity* resolved =
            instances && session.selected() ? instances->entity(session.selected()->id) : nullptr;
        QStringList clips;
        for (int index = 0; resolved && index < std::min(int(resolved->clips().size()), most); ++index)
            clips << QString("%1\u00a0%2").arg(index).arg(toQString(resolved->clips()[index].name).left(20));
        label->setText(tr("Clips: %1").arg(clips.join(", ")));
        label->setVisible(!clips.isEmpty());
    };
    connect(&session, &Session::selectionChanged, this, refresh);
    connect(&results, &LiveResults::changed, this, refresh);
}

} // namespace tilth

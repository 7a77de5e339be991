#pragma once

#include "importers/FieldImport.h"

#include <QTreeWidget>

namespace tilth {

/// The fields of a file, by outline, name and area.
class FieldList : public QTreeWidget {
    Q_OBJECT
public:
    FieldList();

    /// It hides itself unless there is a choice to make.
    void setFields(const std::vector<FieldChoice>& fields);
    /// Empty until the user has chosen.
    std::vector<std::string> chosenIds() const;
    /// Of that row's field.
    const Region& outlineAt(int row) const;
};

} // namespace tilth

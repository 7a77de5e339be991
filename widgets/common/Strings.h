#pragma once

#include <QFile>
#include <QString>

#include <QCoreApplication>
#include <filesystem>

namespace tilth {

inline QString toQString(std::string_view text) {
    return QString::fromUtf8(text.data(), qsizetype(text.size()));
}

/// For the engine's labels, help and hints, which tilth describe strings lists.
inline QString translated(std::string_view text) {
    return QCoreApplication::translate("Engine", std::string(text).c_str());
}

inline std::filesystem::path toPath(const QString& file) {
    return QFile::encodeName(file).toStdString();
}

inline QString fromPath(const std::filesystem::path& file) {
    return QFile::decodeName(file.c_str());
}

/// A tooltip that shows the text as it is; Qt would take a name such as <b> for markup.
inline QString plainTip(const QString& text) {
    return "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

/// For menus and buttons, where & would mark a shortcut.
inline QString plainCaption(QString text) {
    return text.replace('&', "&&");
}

inline QString capitalised(const QString& text) {
    return text.left(1).toUpper() + text.mid(1);
}

/// A message with a capital, unless it starts with the name of a file or with NAME.KEY.
inline QString asSentence(const QString& message) {
    return message.section(' ', 0, 0).contains('.') ? message : capitalised(message);
}

} // namespace tilth

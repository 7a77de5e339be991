#pragma once

namespace tilth {

class MainWindow;

/// Ways to begin: the three jobs, the examples, and recent files.
class WelcomePage : public QWidget {
    Q_OBJECT
public:
    explicit WelcomePage(MainWindow& window);
};

} // namespace tilth

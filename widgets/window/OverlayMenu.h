#pragma once

class QMenu;

namespace tilth {

class LiveResults;

/// Fills a menu with the ways to read the ground. Actions are named as `tilth render --overlay` names them.
void fillOverlayMenu(QMenu& menu, LiveResults& results);

} // namespace tilth

"""Why a move is good, or what it spoilt: claims that are tested before they are put in words."""

from cards.command import main

raise SystemExit(main())

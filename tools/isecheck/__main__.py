from isecheck.cli.main import main

raise SystemExit(main())

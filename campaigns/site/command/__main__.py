import sys

from campaigns.site.command import main

sys.exit(main())

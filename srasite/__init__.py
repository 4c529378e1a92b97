"""The site around the apps: settings, URLs, accounts, serving, backups and the demo."""

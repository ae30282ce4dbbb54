"""What the practice apps share: tables, a server, page behaviour and a way to write goals. No look and no markup."""

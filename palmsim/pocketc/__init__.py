"""PocketC, pure: applet files, values, the machine, built-ins and the compiler."""

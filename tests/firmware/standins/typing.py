TYPE_CHECKING = False
Final = None

restart web

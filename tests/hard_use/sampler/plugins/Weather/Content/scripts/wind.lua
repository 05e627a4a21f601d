return { speed = 3 }

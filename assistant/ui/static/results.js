drawFigures(element);

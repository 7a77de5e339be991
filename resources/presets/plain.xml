<?xml version="1.0" encoding="UTF-8"?>
<scene version="2">
  <terrain name="terrain">
    <perlin name="noise"/>
  </terrain>
  <bands name="bands" blend="1" rock-slope="42">
    <band name="valley" colour="#4f7d43" upper="0.3"/>
    <band name="meadow" colour="#7fa34e" upper="0.5"/>
    <band name="heath" colour="#aeb068" upper="0.68"/>
    <band name="slope" colour="#b29a6e" upper="0.85"/>
    <band name="summit" colour="#d8cfbd" upper="1"/>
  </bands>
</scene>

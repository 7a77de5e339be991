<scene version="1">
  <!-- Ions gain speed over 100 m, and then turn with radii of 50.00, 64.55, 70.71, 71.59, 77.46 and 86.60 m. -->
  <camera name="view" position="0,330,190" rotation="-70,0,0"/>
  <physics step="0.001"/>
  <law name="motion"/>
  <law name="gravity" enabled="false"/>
  <law name="electric"/>
  <law name="magnetic"/>
  <force-field name="gun" kind="electric" vector="0.5,0,0" min="-100,-5,-5" max="0,5,5"/>
  <force-field name="magnet" kind="magnetic" vector="0,0.02,0" min="0,-5,-20" max="100,5,190"/>
  <point-mass name="ion-1" position="-100,0,0" velocity="0,0,0" mass="0.0002" charge="0.02" radius="1" colour="#e69f00"/>
  <point-mass name="ion-2" position="-100,0,0" velocity="0,0,0" mass="0.0002" charge="0.012" radius="1" colour="#56b4e9"/>
  <point-mass name="ion-3" position="-100,0,0" velocity="0,0,0" mass="0.0002" charge="0.01" radius="1" colour="#009e73"/>
  <point-mass name="ion-4" position="-100,0,0" velocity="0,0,0" mass="0.00041" charge="0.02" radius="1" colour="#f0e442"/>
  <point-mass name="ion-5" position="-100,0,0" velocity="0,0,0" mass="0.00024" charge="0.01" radius="1" colour="#d55e00"/>
  <point-mass name="ion-6" position="-100,0,0" velocity="0,0,0" mass="0.0003" charge="0.01" radius="1" colour="#cc79a7"/>
</scene>

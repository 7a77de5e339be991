<scene version="1">
  <entity name="plinth" shape="cylinder" size="3.2,0.2,3.2" position="0,0.1,0" colour="#c9cdd3"/>
  <entity name="cube" shape="box" position="0,1.2,0" rotation="20,0,20" spin="0,60,0">
    <material diffuse="#e8772e" specular="#909090" shininess="64"/>
    <entity name="moon" shape="sphere" size="0.25" position="1.1,0,0" colour="#56b4e9"/>
  </entity>
</scene>

<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is google-java-format's job; these rules cover what a formatter cannot see. -->
<module name="Checker">
  <module name="FileLength">
    <property name="max" value="600"/>
    <property name="fileExtensions" value="java"/>
  </module>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="UnusedImports"/>
    <module name="RedundantImport"/>
    <module name="UnusedLocalVariable"/>
    <module name="OneTopLevelClass"/>
    <module name="OuterTypeFilename"/>
    <module name="NeedBraces"/>
    <module name="EmptyCatchBlock"/>
    <module name="EmptyStatement"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="ModifierOrder"/>
    <module name="MultipleVariableDeclarations"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="StringLiteralEquality"/>
    <module name="HideUtilityClassConstructor"/>
    <module name="TypeName"/>
    <module name="MethodName"/>
    <module name="MemberName"/>
    <module name="ParameterName"/>
    <module name="LocalVariableName"/>
    <module name="ConstantName"/>
    <module name="PackageName">
      <property name="format" value="^(?!.*\.utils?(\.|$))[a-z]+(\.[a-z][a-z0-9]*)*$"/>
    </module>
    <module name="MethodLength">
      <property name="max" value="100"/>
    </module>
  </module>
</module>

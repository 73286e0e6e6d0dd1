<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
  "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is the formatter's job. These rules are about names, size and likely mistakes. -->
<module name="Checker">
  <property name="charset" value="UTF-8"/>
  <module name="FileLength">
    <property name="max" value="600"/>
  </module>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="RedundantImport"/>
    <module name="UnusedImports"/>
    <module name="PackageName"/>
    <module name="TypeName"/>
    <module name="MethodName">
      <!-- Methods that a mixin adds to a game class carry the prefix `tickproof$`. -->
      <property name="format" value="^(tickproof\$)?[a-z][a-zA-Z0-9]*$"/>
    </module>
    <module name="MemberName">
      <property name="format" value="^(tickproof\$)?[a-z][a-zA-Z0-9]*$"/>
    </module>
    <module name="ParameterName"/>
    <module name="LocalVariableName">
      <property name="format" value="^(_|[a-z][a-zA-Z0-9]*)$"/>
    </module>
    <module name="RecordComponentName"/>
    <module name="OuterTypeFilename"/>
    <module name="OneTopLevelClass"/>
    <module name="NeedBraces"/>
    <module name="EmptyStatement"/>
    <module name="EqualsHashCode"/>
    <module name="CovariantEquals"/>
    <module name="FallThrough"/>
    <module name="DefaultComesLast"/>
    <module name="StringLiteralEquality"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="MultipleVariableDeclarations"/>
    <module name="UnusedLocalVariable"/>
    <module name="ModifierOrder"/>
    <module name="UpperEll"/>
    <module name="ArrayTypeStyle"/>
    <module name="InvalidJavadocPosition"/>
    <module name="EmptyCatchBlock"/>
    <module name="MethodLength">
      <property name="max" value="80"/>
    </module>
  </module>
</module>

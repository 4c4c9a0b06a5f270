# Every standard WPF control, with bindings, commands, validation, popups, dialogs and virtualization.
. "$PSScriptRoot\common.ps1"
Use-Wpf
$window = New-WpfWindow @'
<Window Title="WPF gallery" Left="40" Top="40" Width="900" Height="700">
 <DockPanel>
  <Menu DockPanel.Dock="Top">
   <MenuItem Header="_File">
    <MenuItem Name="Export" Header="_Export..."/>
    <MenuItem Name="Recent" Header="_Recent"><MenuItem Header="none"/></MenuItem>
    <MenuItem Header="Print" IsEnabled="False"/>
   </MenuItem>
   <MenuItem Header="_View"><MenuItem Name="Wrap" Header="_Word wrap" IsCheckable="True"/></MenuItem>
  </Menu>
  <ToolBar DockPanel.Dock="Top">
   <Button Name="Reload" Content="Reload"/><ToggleButton Name="Bold" Content="Bold"/>
  </ToolBar>
  <StatusBar DockPanel.Dock="Bottom"><StatusBarItem><TextBlock Name="Status" Text="Ready"/></StatusBarItem></StatusBar>
  <TabControl Name="Pages">
   <TabItem Header="Fields">
    <UniformGrid Columns="3">
     <StackPanel Margin="6">
      <Label Content="_Customer:" Target="{Binding ElementName=Who}"/><TextBox Name="Who" Text="{Binding Customer}"/>
      <TextBlock Text="Town"/><TextBox Text="{Binding Town}"/>
      <Label Content="Quantity"/><TextBox Name="Count" Text="{Binding Quantity, ValidatesOnExceptions=True}"/>
      <Label Content="Secret"/><PasswordBox Name="Secret"/>
      <Label Content="Serial"/><TextBox Name="Serial" Text="A-1234" IsReadOnly="True"/>
      <Label Content="Notes"/><TextBox Name="Notes" AcceptsReturn="True" Height="50" Text="{Binding Notes}"/>
      <Label Content="Letter"/><RichTextBox Name="Letter" Height="50"/>
      <Label Content="Due"/><DatePicker Name="Due"/>
      <Label Content="Volume"/><Slider Name="Volume" Maximum="100" Value="{Binding Volume}"/>
      <ProgressBar Name="Progress" Height="10" Value="40"/>
     </StackPanel>
     <StackPanel Margin="6">
      <CheckBox Name="Gift" Content="Gift wrap" IsChecked="{Binding Gift}"/>
      <CheckBox Name="Audit" Content="Audit"/>
      <CheckBox Name="Partial" Content="Partial" IsThreeState="True"/>
      <GroupBox Header="Size"><StackPanel>
       <RadioButton Name="Small" Content="Small" IsChecked="True"/><RadioButton Name="Large" Content="Large"/>
      </StackPanel></GroupBox>
      <Label Content="Colour"/><ComboBox Name="Colour" SelectedItem="{Binding Colour}"/>
      <Label Content="City"/><ComboBox Name="City" IsEditable="True" Text="{Binding City, UpdateSourceTrigger=LostFocus}"/>
      <Expander Name="More" Header="More options"><Button Name="Reset" Content="Reset"/></Expander>
      <TextBlock><Hyperlink Name="Terms">Read the terms</Hyperlink></TextBlock>
      <Calendar Name="Month" DisplayDate="2024-03-05"/>
     </StackPanel>
     <StackPanel Margin="6">
      <Label Content="Save"/><Button Name="SaveAs" Content="Save As..."/>
      <Button Name="Submit" Content="Submit" ToolTip="Sends the order"/>
      <Button Name="Delete" Content="Delete"/>
      <Button Name="Settings" Content="Settings"/>
      <Button Name="Rename" Content="Start"/>
      <Button Name="Ghost" Content="Ghost" Visibility="Hidden"/>
      <Button Name="Locked" Content="Locked" IsEnabled="False"/>
      <RepeatButton Name="Step" Content="Step"/>
      <Button Name="Basket"><Button.Template><ControlTemplate TargetType="Button">
       <Border Background="Silver" Padding="4"><TextBlock Text="Open basket"/></Border>
      </ControlTemplate></Button.Template></Button>
      <StackPanel Orientation="Horizontal">
       <Button Name="FirstTwin" AutomationProperties.AutomationId="Remove" Content="Drop first"/>
       <Button Name="SecondTwin" AutomationProperties.AutomationId="Remove" Content="Drop second"/>
      </StackPanel>
      <Button Name="Tips" Content="Tips"/>
      <Popup Name="Flyout" StaysOpen="False" PlacementTarget="{Binding ElementName=Tips}">
       <Border Background="White" Padding="8"><Button Name="Dismiss" Content="Got it"/></Border>
      </Popup>
      <Grid Height="40">
       <Button Name="Beneath" Content="Beneath"/><Border Background="Gray"><Button Name="Above" Content="Above"/></Border>
      </Grid>
      <ScrollViewer Name="Pane" Height="60"><StackPanel>
       <Button Content="Near" Height="60"/><Button Name="Far" Content="Far" Height="30"/>
      </StackPanel></ScrollViewer>
      <Button Name="Decoy" Content="Decoy" Height="40"/>
      <Image Name="Logo" AutomationProperties.Name="Logo" Height="10"/><Separator/>
     </StackPanel>
    </UniformGrid>
   </TabItem>
   <TabItem Header="Items">
    <UniformGrid Columns="3">
     <ListBox Name="Orders">
      <ListBox.ContextMenu><ContextMenu><MenuItem Name="Archive" Header="Archive"/>
       <MenuItem Header="Move to"><MenuItem Name="Cellar" Header="Cellar"/></MenuItem></ContextMenu></ListBox.ContextMenu>
     </ListBox>
     <TreeView Name="Places">
      <TreeViewItem Header="Europe" IsExpanded="True">
       <TreeViewItem Header="France"/><TreeViewItem Header="Norway"><TreeViewItem Header="Bergen"/></TreeViewItem>
       <TreeViewItem Header="Spain"/>
      </TreeViewItem>
     </TreeView>
     <ListView Name="Files"><ListView.View><GridView>
      <GridViewColumn Header="File" DisplayMemberBinding="{Binding File}"/>
      <GridViewColumn Header="Bytes" DisplayMemberBinding="{Binding Bytes}"/>
     </GridView></ListView.View></ListView>
     <DataGrid Name="Stock" CanUserAddRows="False"/>
     <ListBox Name="Namesakes" VirtualizingPanel.IsVirtualizing="False"/>
    </UniformGrid>
   </TabItem>
  </TabControl>
 </DockPanel>
</Window>
'@

$table = New-Table Customer, Town, Quantity:int, Notes, Volume:double, Gift:bool, Colour, City
$model = $table.Rows.Add('', '', 1, '', 10, $false, 'Red', '')
$window.DataContext = $table.DefaultView[0]
$data = $window.DataContext
$Colour.ItemsSource = [string[]]('Red', 'Green', 'Blue')
$City.ItemsSource = [string[]]('Oslo', 'Paris', 'Rome')
$Orders.ItemsSource = [string[]](1000..1 | ForEach-Object { "Order $_" })
1..300 | ForEach-Object { [void]$Namesakes.Items.Add([Windows.Controls.ListBoxItem]@{ Content = 'Twin'; Tag = $_ }) }
$fileTable = New-Table File, Bytes:int
'alpha.txt', 'beta.txt' | ForEach-Object { [void]$fileTable.Rows.Add($_, $_.Length) }
$Files.ItemsSource = $fileTable.DefaultView
$stockTable = New-Table Part, Units:int, Active:bool
[void]$stockTable.Rows.Add('Bolt', 711, $true)
[void]$stockTable.Rows.Add('Washer', 822, $false)
$stockTable.AcceptChanges()
$Stock.ItemsSource = $stockTable.DefaultView

foreach ($control in $Export, $Wrap, $Reload, $Bold, $Audit, $Partial, $Small, $Large, $Reset, $Terms, $SaveAs, $Submit,
    $Ghost, $Step, $Basket, $FirstTwin, $SecondTwin, $Dismiss, $Beneath, $Above, $Far, $Decoy, $Archive, $Cellar) {
    $control.add_Click({ Log "click $($this.Name)" })
}
foreach ($control in $Colour, $City, $Orders, $Pages, $Files, $Stock, $Namesakes) {
    $control.add_SelectionChanged({ if ($_.OriginalSource -eq $this) { Log "selected $($this.Name) $($this.SelectedIndex)" } })
}
$Places.add_SelectedItemChanged({ Log "selected Places $($this.SelectedItem.Header)" })
$Stock.add_BeginningEdit({ Log 'editing Stock' })
$Rename.add_Click({ $this.Content = 'Stop' })
$Tips.add_Click({ $Flyout.IsOpen = $true })
$Dismiss.add_Click({ $Flyout.IsOpen = $false })
$Delete.add_Click({ Log "answer $([Windows.MessageBox]::Show($window, 'Delete this order?', 'Confirm', 'YesNo'))" })
$Recent.add_SubmenuOpened({
    $Recent.Items.Clear()
    $item = [Windows.Controls.MenuItem]@{ Header = 'report.txt' }
    $item.add_Click({ Log 'click report.txt' })
    [void]$Recent.Items.Add($item)
})
$Settings.add_Click({
    $dialog = New-WpfWindow @'
<Window Title="Settings" Width="260" Height="150" WindowStartupLocation="CenterOwner"><StackPanel>
 <Label Content="Server"/><TextBox Name="Server"/><Button Name="Accept" Content="OK"/>
 <Button Content="Cancel" IsCancel="True"/>
</StackPanel></Window>
'@
    $dialog.Owner = $window
    $Accept.add_Click({ [Windows.Window]::GetWindow($this).DialogResult = $true })
    Log "settings $($dialog.ShowDialog()) $($Server.Text)"
})
Show-WpfWindow $window

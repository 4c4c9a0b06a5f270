# A text box bound in WPF's default way, a drop-down list, a two-level menu and a question.
. "$PSScriptRoot\common.ps1"
Use-Wpf
$w = [Windows.Markup.XamlReader]::Parse(@'
<Window xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation" Title="Ticket" Width="320" Height="260">
 <StackPanel>
  <Menu><MenuItem Header="_Tools"><MenuItem Header="_Send"><MenuItem Name="Post" Header="By _post..."/></MenuItem></MenuItem></Menu>
  <Label Content="Seats"/><TextBox Name="Seats" Text="{Binding Seats}"/>
  <ComboBox Name="Class"><ComboBoxItem Content="Economy"/><ComboBoxItem Content="Sleeper"/></ComboBox>
  <Button Name="Book" Content="Book"/><Button Name="Refund" Content="Refund"/>
 </StackPanel>
</Window>
'@)
$model = [Data.DataTable]::new(); [void]$model.Columns.Add('Seats'); [void]$model.Rows.Add('1'); $w.DataContext = $model.DefaultView[0]
$w.FindName('Book').add_Click({ Log "booked $($w.DataContext['Seats']) $($w.FindName('Class').Text)" })
$w.FindName('Post').add_Click({ Log 'by post' })
$w.FindName('Refund').add_Click({ Log "answer $([Windows.MessageBox]::Show($w, 'Refund this ticket?', 'Question', 'YesNo'))" })
Show-WpfWindow $w
